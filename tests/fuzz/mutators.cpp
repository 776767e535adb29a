#include "fuzz/mutators.hpp"

#include "base/der.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace ferrule::fuzz {
namespace {

struct Node {
  der::Tag tag;
  Buffer content;
};

// Empty unless all of it is DER.
std::vector<Node> nodes_of(Bytes bytes) {
  std::vector<Node> nodes;
  Reader reader{bytes};
  while (!reader.empty()) {
    const der::Element element = der::element(reader);
    nodes.push_back({element.tag, buffer_of(element.content)});
  }
  return reader.status() == Status::ok ? nodes : std::vector<Node>{};
}

void append_node(Buffer& bytes, const Node& node) {
  Buffer encoded(der::encoded_size(node.content.size()));
  Writer writer{encoded};
  der::write(writer, node.tag, node.content);
  append(bytes, encoded);
}

// Larger ones are likelier, as they hold more.
std::size_t pick(const std::vector<Node>& nodes, test::Seeded& seeded) {
  const std::size_t one = seeded.below(nodes.size()), other = seeded.below(nodes.size());
  return nodes[one].content.size() > nodes[other].content.size() ? one : other;
}

struct Field {
  std::size_t start, length_size, size;
  std::size_t end() const { return start + length_size + size; }
};

std::vector<Field> likely_fields(Bytes bytes) {
  std::vector<Field> fields;
  for (std::size_t start = 0; start < bytes.size(); ++start) {
    for (std::size_t length_size = 1; length_size <= 3; ++length_size) {
      const Field field{start, length_size, Reader{bytes.subspan(start)}.number(length_size)};
      if (field.end() > bytes.size()) continue;
      // Almost any byte could be a length, so a short one must be near the start or end there.
      const bool is_last = field.end() == bytes.size();
      if (is_last) fields.insert(fields.end(), 8, field);
      if (length_size != 1 || start < 10) fields.push_back(field);
    }
  }
  return fields;
}

}  // namespace

void mutate_bytes(Buffer& bytes) {
  constexpr std::size_t most_growth = 160;
  const std::size_t size = bytes.size();
  bytes.resize(size + most_growth);
  bytes.resize(LLVMFuzzerMutate(bytes.data(), size, bytes.size()));
}

void mutate_der(Buffer& bytes, test::Seeded& seeded, std::size_t lead) {
  std::vector<Node> nodes = nodes_of(Bytes{bytes}.subspan(std::min(lead, bytes.size())));
  if (nodes.empty() || seeded.below(16) == 0) return mutate_bytes(bytes);
  const std::size_t index = pick(nodes, seeded), choice = seeded.below(24);
  Node& node = nodes[index];
  if (choice == 0) {
    node.tag = static_cast<der::Tag>(static_cast<unsigned>(node.tag) ^ 1U << seeded.below(8));
  } else if (choice <= 2) {
    shuffle(nodes, index, seeded);
  } else {
    mutate_der(node.content, seeded, node.tag == der::Tag::bit_string ? 1 : 0);
  }
  bytes.resize(lead);
  for (const Node& each : nodes) append_node(bytes, each);
}

void mutate_fields(Buffer& bytes, test::Seeded& seeded) {
  if (bytes.size() > 64 && !nodes_of(bytes).empty()) return mutate_der(bytes, seeded);
  const std::vector<Field> fields = likely_fields(bytes);
  if (fields.empty() || seeded.below(4) == 0) return mutate_bytes(bytes);
  const Field field = fields[seeded.below(fields.size())];
  const Bytes all{bytes}, before = all.first(field.start), after = all.subspan(field.end());

  // An extension starts with two bytes of type.
  if (field.length_size == 2 && field.start >= 2 && seeded.below(4) == 0) {
    const Buffer extension = buffer_of(all.first(field.end()).subspan(field.start - 2));
    bytes = joined({buffer_of(before.first(field.start - 2)),
                    seeded.below(2) == 0 ? Buffer{} : joined({extension, extension}),
                    buffer_of(after)});
    return;
  }
  Buffer content = buffer_of(all.first(field.end()).last(field.size)), length(4);
  if (seeded.below(16) == 0) {
    content.clear();
  } else {
    mutate_fields(content, seeded);
  }
  Writer{length}.u32(static_cast<std::uint32_t>(content.size()));
  bytes = joined({buffer_of(before), buffer_of(Bytes{length}.last(field.length_size)), content,
                  buffer_of(after)});
}

}  // namespace ferrule::fuzz
