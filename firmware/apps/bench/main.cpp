#include "firmware/apps/apps.hpp"

int main() {
  return ferrule::app::run_bench(ferrule::app::chosen_format(), ferrule::platform::setting("only"));
}
