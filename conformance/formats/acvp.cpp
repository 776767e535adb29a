#include "conformance/formats/acvp.hpp"

#include <deque>
#include <map>
#include <nlohmann/json.hpp>

namespace ferrule::conformance {
namespace {

using nlohmann::json;

constexpr std::string_view prompt_ending = "prompt.json", results_ending = "expectedResults.json";

std::string renamed(std::string_view name, std::string_view ending, std::string_view other) {
  return std::string{name.substr(0, name.size() - ending.size())}.append(other);
}

// The fields view `object`, or for numbers and booleans `texts`.
void add_fields(const json& object, std::vector<Field>& fields, std::deque<std::string>& texts) {
  for (const auto& [name, value] : object.get_ref<const json::object_t&>()) {
    if (value.is_structured()) continue;
    fields.push_back({name, value.is_string() ? value.get_ref<const std::string&>()
                                              : texts.emplace_back(value.dump())});
  }
}

void run_tests(VectorFile& file, const json& prompt, const json& results,
               const std::function<void(const Case&)>& check) {
  std::map<std::size_t, const json*> answers;
  for (const json& group : results.at("testGroups")) {
    for (const json& test : group.at("tests")) answers[test.at("tcId").get<std::size_t>()] = &test;
  }
  for (const json& group : prompt.at("testGroups")) {
    for (const json& test : group.at("tests")) {
      std::deque<std::string> texts;
      Case known{test.at("tcId").get<std::size_t>(), {}, {}};
      add_fields(prompt, known.inherited, texts);
      add_fields(group, known.inherited, texts);
      add_fields(test, known.fields, texts);
      if (answers.contains(known.line)) add_fields(*answers[known.line], known.fields, texts);
      file.run({known}, check);
    }
  }
}

}  // namespace

void run_acvp(VectorFile& file, const std::function<void(const Case&)>& check) {
  if (file.name().ends_with(results_ending)) {
    return file.counted_under(renamed(file.name(), results_ending, prompt_ending));
  }
  const Buffer results = file.read_sibling(renamed(file.name(), prompt_ending, results_ending));
  try {
    run_tests(file, json::parse(file.text()), json::parse(text_of(results)), check);
  } catch (const json::exception& error) {
    fail(error.what());
  }
}

}  // namespace ferrule::conformance
