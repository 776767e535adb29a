#include "tls/dtls/acknowledgements.hpp"

#include <algorithm>

namespace ferrule::tls::detail {
namespace {

constexpr std::size_t listed_number_size = 16;

}  // namespace

void ReceivedRecords::add(RecordNumber number) {
  if (is_full()) return;
  std::size_t place = count_++;
  for (; place != 0 && numbers_[place - 1] > number; --place) numbers_[place] = numbers_[place - 1];
  numbers_[place] = number;
}

std::size_t ReceivedRecords::write_ack(MutableBytes room) {
  const std::size_t listed = std::min(count_, (room.size() - 2) / listed_number_size);
  Writer writer{room};
  writer.u16(static_cast<std::uint16_t>(listed * listed_number_size));
  for (const RecordNumber number : std::span{numbers_}.first(count_).last(listed)) {
    writer.u64(epoch_of(number));
    writer.u64(sequence_of(number));
  }
  count_ -= listed;
  return writer.size();
}

void SentRecords::begin_transmission() {
  for (Entry& entry : entries_) {
    if (entry.state == State::latest) entry.state = State::earlier;
  }
}

void SentRecords::add(RecordNumber number, std::size_t start, std::size_t end) {
  // A free entry, or else the oldest that is no longer needed. With none, it goes untracked.
  const auto rank = [](const Entry& entry) { return std::pair{entry.state, entry.sequence}; };
  Entry* chosen = entries_.data();
  for (Entry& entry : entries_) {
    if (rank(entry) < rank(*chosen)) chosen = &entry;
  }
  if (chosen->state >= State::latest) {
    // What is nearest the start matters most, since only that can ever finish the flight.
    chosen = &*std::max_element(entries_.begin(), entries_.end(),
                                [](const Entry& a, const Entry& b) { return a.start < b.start; });
    if (chosen->start < start) return;
  }
  epoch_ = epoch_of(number);
  *chosen = {static_cast<std::uint32_t>(number), static_cast<std::uint32_t>(start),
             static_cast<std::uint32_t>(end), State::latest};
}

Result<bool> SentRecords::read_ack(Bytes message, std::size_t clear_size) {
  Reader body{message};
  Reader list = body.prefixed16();
  FERRULE_TRY(body.finish());
  bool is_news = false;
  while (!list.empty()) {
    const std::uint64_t epoch = list.u64(), sequence = list.u64();
    FERRULE_TRY(list.status());
    for (Entry& entry : entries_) {
      const bool is_awaited = entry.state == State::earlier || entry.state == State::latest;
      if (!is_awaited || epoch != epoch_ || sequence != entry.sequence) continue;
      entry.state = State::acknowledged;
      is_news = true;
    }
  }
  prefix_ = first_missing(clear_size);
  for (Entry& entry : entries_) {
    if (entry.end <= prefix_) entry.state = State::free;
  }
  return is_news;
}

std::size_t SentRecords::first_missing(std::size_t position) const {
  position = std::max(position, prefix_);
  for (std::size_t before = SIZE_MAX; position != before;) {
    before = position;
    for (const Entry& entry : entries_) {
      const bool covers = entry.start <= position && position < entry.end;
      if (entry.state == State::acknowledged && covers) position = entry.end;
    }
  }
  return position;
}

}  // namespace ferrule::tls::detail
