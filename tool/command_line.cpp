#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "tool/command.hpp"
#include "tool/io.hpp"

namespace ferrule::tool {

struct CommandLine::Parser {
  template <class Value>
  CLI::Option* add(const char* name, Value& value, const std::string& help,
                   const char* placeholder) {
    // Else an option that may repeat would swallow the positional argument after it.
    return app.add_option(name, value, help)->type_name(placeholder)->allow_extra_args(false);
  }

  CLI::App app;
};

CommandLine::CommandLine(const std::string& name, const std::string& summary,
                         std::span<char* const> words)
    : parser_{new Parser{CLI::App{summary, name}}}, words_{words} {}

CommandLine::~CommandLine() = default;

template <class Value>
void CommandLine::required(const char* name, Value& value, const std::string& help,
                           const char* placeholder) {
  parser_->add(name, value, help, placeholder)->required();
}

template <class Value>
void CommandLine::optional(const char* name, Value& value, const std::string& help,
                           const char* placeholder) {
  parser_->add(name, value, help, placeholder);
}

void CommandLine::flag(const char* name, bool& value, const std::string& help) {
  parser_->app.add_flag(name, value, help);
}

void CommandLine::parse() {
  try {
    parser_->app.parse(std::vector<std::string>{words_.rbegin(), words_.rend()});
  } catch (const CLI::CallForHelp&) {
    print(parser_->app.help());
    throw HelpShown{};
  } catch (const CLI::ParseError& error) {
    throw UsageError{error.what()};
  }
}

#define FERRULE_ARGUMENT_TYPE(...)                                                                 \
  template void CommandLine::required(const char*, __VA_ARGS__&, const std::string&, const char*); \
  template void CommandLine::optional(const char*, __VA_ARGS__&, const std::string&, const char*)

FERRULE_ARGUMENT_TYPE(std::string);
FERRULE_ARGUMENT_TYPE(std::uint32_t);
FERRULE_ARGUMENT_TYPE(double);
FERRULE_ARGUMENT_TYPE(std::optional<std::string>);
FERRULE_ARGUMENT_TYPE(std::optional<std::uint32_t>);
FERRULE_ARGUMENT_TYPE(std::optional<double>);
FERRULE_ARGUMENT_TYPE(std::vector<std::string>);

}  // namespace ferrule::tool
