// Finds the command that the first words name, runs it, and turns its failure into an exit status.
#include <algorithm>
#include <csignal>

#include "tool/command.hpp"
#include "tool/io.hpp"

namespace ferrule::tool {
namespace {

struct Command {
  std::string_view name;  // One word or several, such as "cert show".
  void (*run)(CommandLine&);
  const char* summary;
};

constexpr Command commands[] = {
#define FERRULE_COMMAND(words, function, summary) {words, function, summary},
#include "tool/commands.def"
#undef FERRULE_COMMAND
};

// Lists the commands whose names start with `prefix`.
std::string usage(const std::string& prefix) {
  std::string text = "Usage: ferrule " + prefix + "COMMAND [ARGUMENTS]\n\nCommands:\n";
  for (const Command& command : commands) {
    if (!command.name.starts_with(prefix)) continue;
    std::string line = "  " + std::string{command.name.substr(prefix.size())} + "  ";
    line.resize(std::max<std::size_t>(line.size(), 16), ' ');
    text += line + command.summary + "\n";
  }
  return text + "\nEach command has --help.\n";
}

bool is_group(const std::string& prefix) {
  return std::any_of(std::begin(commands), std::end(commands),
                     [&](const Command& command) { return command.name.starts_with(prefix); });
}

// `title` grows to the words of the command, for the messages.
void dispatch(std::span<char* const> words, std::string& title) {
  for (std::string prefix;; words = words.subspan(1)) {
    if (words.empty()) throw UsageError{"a command is needed\n\n" + usage(prefix)};
    const std::string word = words[0];
    if (word == "-h" || word == "--help") return print(usage(prefix));
    if (word == "--version") return print("ferrule " FERRULE_VERSION "\n");

    for (const Command& command : commands) {
      if (command.name != prefix + word) continue;
      title += " " + word;
      CommandLine line{title, command.summary, words.subspan(1)};
      return command.run(line);
    }
    if (!is_group(prefix + word + " ")) {
      throw UsageError{"there is no command '" + word + "'\n\n" + usage(prefix)};
    }
    prefix += word + " ";
    title += " " + word;
  }
}

}  // namespace

void check(Status status, std::string_view what) {
  if (status != Status::ok) throw Failure{std::string{what} + ": " + message(status)};
}

}  // namespace ferrule::tool

int main(int count, char** words) {
  using namespace ferrule::tool;
  std::signal(SIGPIPE, SIG_IGN);  // A closed pipe or socket is then an error like any other.
  std::string title = "ferrule";
  try {
    dispatch({words + 1, words + count}, title);
  } catch (const HelpShown&) {
    return 0;
  } catch (const UsageError& error) {
    const std::string_view text = error.what();
    note(title + ": " + error.what() + (text.ends_with('\n') ? "" : "; see " + title + " --help"));
    return 2;
  } catch (const std::exception& error) {
    note(title + ": " + error.what());
    return 1;
  }
  return 0;
}
