#include "fuzz/events.hpp"

#include "base/memory.hpp"
#include "base/reader.hpp"
#include "fuzz/mutators.hpp"

namespace ferrule::fuzz {
namespace {

MutableBytes bytes_in(Options& options) {
  return {reinterpret_cast<std::uint8_t*>(&options), sizeof options};
}

void mutate_event(Event& event, test::Seeded& seeded) {
  const std::size_t lead = event.kind == Event::message ? 3 : 0;
  if (event.body.size() < lead || seeded.below(8) == 0) return mutate_bytes(event.body);
  if (lead != 0 && seeded.below(8) == 0) {
    event.body[seeded.below(lead)] = static_cast<std::uint8_t>(seeded.next() >> seeded.below(64));
    return;
  }
  Buffer rest = buffer_of(Bytes{event.body}.subspan(lead));
  mutate_fields(rest, seeded);
  event.body.resize(lead);
  append(event.body, rest);
}

}  // namespace

Story Story::parse(Bytes input) {
  Reader reader{input};
  Story story;
  copy_bytes(reader.take(sizeof story.options), bytes_in(story.options));
  while (!reader.empty()) {
    const auto kind = static_cast<Event::Kind>(reader.u8() % Event::kinds);
    story.events.push_back({kind, buffer_of(reader.prefixed16().rest())});
  }
  return story;
}

Buffer Story::bytes() const {
  Options copy = options;
  Buffer all = buffer_of(bytes_in(copy));
  for (const Event& event : events) {
    const std::size_t size = event.body.size();
    append(all, Buffer{event.kind, static_cast<std::uint8_t>(size >> 8),
                       static_cast<std::uint8_t>(size)});
    append(all, event.body);
  }
  return all;
}

void mutate_story(Buffer& input, test::Seeded& seeded) {
  Story story = Story::parse(input);
  std::vector<Event>& events = story.events;
  const std::size_t choice = seeded.below(16);
  if (choice == 0) {
    const std::size_t value = seeded.below(256);
    std::uint8_t& option = bytes_in(story.options)[seeded.below(sizeof story.options)];
    option = static_cast<std::uint8_t>(seeded.below(2) == 0 ? value : option ^ 1U << value % 8);
  } else if (choice == 1 || events.empty()) {
    events.push_back({static_cast<Event::Kind>(seeded.below(Event::kinds)), seeded.bytes(3)});
    std::swap(events.back(), events[seeded.below(events.size())]);
  } else if (choice == 2) {
    const Event added{static_cast<Event::Kind>(seeded.below(Event::kinds)), seeded.bytes(1)};
    events.insert(events.begin() + static_cast<std::ptrdiff_t>(seeded.below(events.size())), added);
  } else if (choice <= 4) {
    shuffle(events, seeded.below(events.size()), seeded);
  } else {
    // The longer of two, as it has more to get wrong.
    Event &one = events[seeded.below(events.size())], &other = events[seeded.below(events.size())];
    mutate_event(one.body.size() > other.body.size() ? one : other, seeded);
  }
  input = story.bytes();
}

}  // namespace ferrule::fuzz
