#include "firmware/apps/apps.hpp"
#include "firmware/platform/platform.hpp"

int main() {
  using namespace ferrule;
  const auto set = platform::setting("set") == "long" ? app::RowSet::long_set : app::RowSet::usual;
  return app::run_bench(app::chosen_format(), platform::setting("only"), set);
}
