#include "sim/board/settings.hpp"

#include "sim/core/error.hpp"
#include "sim/core/read_file.hpp"

namespace ferrule::sim {
namespace {

std::size_t value_position(const std::string& setting) {
  const std::size_t equals = setting.find('=');
  if (equals == 0 || equals == std::string::npos) {
    throw Error{"a setting must be given as NAME=VALUE, not as " + setting};
  }
  return equals + 1;
}

}  // namespace

void program_settings(Machine& machine, const Options& options) {
  std::string page;
  const auto add = [&](const std::string& name, const std::string& value) {
    if (value.find('\0') != std::string::npos) throw Error{name + " must be text, with no NUL"};
    page += name + '=' + value + '\0';
  };
  for (const std::string& setting : options.settings) {
    const std::size_t value = value_position(setting);
    add(setting.substr(0, value - 1), setting.substr(value));
  }
  for (const std::string& setting : options.file_settings) {
    const std::size_t path = value_position(setting);
    const std::vector<std::uint8_t> text = read_file(setting.substr(path));
    add(setting.substr(0, path - 1), {text.begin(), text.end()});
  }
  if (page.empty()) return;

  const std::uint32_t start = machine.image().address_of("ferrule_settings_start");
  const std::uint32_t size = machine.image().address_of("ferrule_settings_end") - start;
  if (page.size() > size) {
    throw Error{"the settings take " + std::to_string(page.size()) + " bytes, and their page has " +
                std::to_string(size)};
  }
  machine.write(start, {reinterpret_cast<const std::uint8_t*>(page.data()), page.size()});
}

}  // namespace ferrule::sim
