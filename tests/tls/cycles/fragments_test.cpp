// What a message in fragments costs a client, in modelled Cortex-M4 cycles.
#include <numeric>

#include "base/writer.hpp"
#include "ferrule/base/status.hpp"
#include "kernel/rig/rig.hpp"
#include "support/growth.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

constexpr std::uint32_t fragment_size = 200;  // About what the smallest MTU leaves.
constexpr int usual_fragments = 6;            // A flight with a chain, in datagrams of 1,200 bytes.

enum class Arrival { stream, in_order, first_last, reversed };

// It ends in an extension that was not offered, which a client finds once it has joined it all.
Buffer server_hello(std::uint32_t size) {
  Buffer body(size);
  Writer writer{body};
  writer.u16(0xfefd);
  writer.reserve(32 + 1);
  writer.u24(0xc0a800);
  const auto extensions_size = static_cast<std::uint16_t>(size - writer.size() - 2);
  writer.u16(extensions_size);
  writer.u16(0x7777);
  writer.u16(extensions_size - 4);
  return body;
}

Buffer record_with(Bytes hello, std::uint32_t index, bool is_datagram) {
  Buffer record(fragment_size + 32);
  Writer writer{record};
  writer.u24(is_datagram ? 0x16fefd : 0x160303);
  if (is_datagram) writer.u64(index);
  {
    const Writer::Prefix content = writer.prefixed16();
    if (is_datagram || index == 0)
      writer.u32(0x02000000 | static_cast<std::uint32_t>(hello.size()));
    if (is_datagram) {
      writer.u16(0);
      writer.u24(index * fragment_size);
      writer.u24(fragment_size);
    }
    writer.bytes(hello.subspan(std::size_t{index} * fragment_size, fragment_size));
  }
  record.resize(writer.size());
  return record;
}

Growth growth_for(const char* name, Arrival arrival) {
  const bool is_datagram = arrival != Arrival::stream;
  Rig rig{FERRULE_RECEIVING_GUEST, Watch::nothing};
  return measure_growth(name, usual_fragments, [&](int count) {
    std::vector<std::uint32_t> order(static_cast<std::size_t>(count));
    std::iota(order.begin(), order.end(), 0);
    if (arrival == Arrival::first_last) std::rotate(order.begin(), order.begin() + 1, order.end());
    if (arrival == Arrival::reversed) std::reverse(order.begin(), order.end());
    Buffer hello = server_hello(static_cast<std::uint32_t>(count) * fragment_size);
    if (!is_datagram) hello[0] = hello[1] = 3;

    rig.reset();
    rig.put(Buffer(2048));  // The guest's variables.
    const Range memory = rig.reserve(rig.call("memory_size").result);
    REQUIRE_OK(static_cast<Status>(rig.call("begin", {memory, is_datagram}).result));
    std::uint64_t cycles = 0;
    for (const std::uint32_t index : order) {
      const Range record = rig.put(record_with(hello, index, is_datagram));
      const Call call = rig.call("receive", {record, record.size});
      REQUIRE(static_cast<Status>(call.result) ==
              (index == order.back() ? Status::extension_not_offered : Status::ok));
      cycles += call.cycles;
    }
    return cycles;
  });
}

}  // namespace

TEST_CASE("work grows in line with a message's fragments") {
  CHECK(growth_for("record of TLS", Arrival::stream).is_linear());
  CHECK(growth_for("fragment in order", Arrival::in_order).is_linear());
}

TEST_CASE("a fragment that comes early is compared with all that are kept, which costs little") {
  CHECK(growth_for("fragment after a lost one", Arrival::first_last).is_nearly_linear());
  CHECK(growth_for("fragment in reverse", Arrival::reversed).is_nearly_linear());
}
