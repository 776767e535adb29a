// What a command of the `ferrule` tool is made of. A command declares its arguments, parses them,
// and does its work; it fails by throwing Failure.
//
//   void greet_command(CommandLine& line) {
//     std::string name;
//     line.required("NAME", name, "Whom to greet");
//     line.parse();
//     print("Hello, " + name + "\n");
//   }
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ferrule/base/status.hpp"
#include "tool/io.hpp"

namespace ferrule::tool {

// A mistake on the command line. The exit status is 2.
struct UsageError : Failure {
  using Failure::Failure;
};

// Ends the command successfully; the help has been printed.
struct HelpShown {};

// Unless the status is ok, throws Failure with "`what`: the status's message".
void check(Status status, std::string_view what);

// A name that starts with dashes is an option; any other is positional. A value is a std::string,
// a std::uint32_t, a double, a std::optional of one of those, or a std::vector<std::string> for an
// option that may repeat. It is written by parse(), and keeps its default if it is not given.
class CommandLine {
 public:
  CommandLine(const std::string& name, const std::string& summary, std::span<char* const> words);
  ~CommandLine();

  // `placeholder` stands for an option's value in the help, as FILE does in `--ca FILE`.
  template <class Value>
  void required(const char* name, Value& value, const std::string& help,
                const char* placeholder = "");
  template <class Value>
  void optional(const char* name, Value& value, const std::string& help,
                const char* placeholder = "");
  void flag(const char* name, bool& value, const std::string& help);

  // Throws UsageError or HelpShown.
  void parse();

 private:
  struct Parser;  // Keeps CLI11, which is slow to compile, in one file.
  std::unique_ptr<Parser> parser_;
  std::span<char* const> words_;
};

#define FERRULE_COMMAND(words, function, summary) void function(CommandLine& line);
#include "tool/commands.def"
#undef FERRULE_COMMAND

}  // namespace ferrule::tool
