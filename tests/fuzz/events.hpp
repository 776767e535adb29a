// A protocol target's input: the options, and then what happens to one end of a connection.
#pragma once

#include "fuzz/setup.hpp"

namespace ferrule::fuzz {

struct Event {
  enum Kind : std::uint8_t {
    // From the peer. An epoch of zero is in the clear.
    wire,      // Bytes of the stream, or a datagram, just as they arrive.
    record,    // The epoch, the content type, the content.
    message,   // The epoch, how to cut it up (see Framer), the message type, the body.
    renumber,  // A byte to add to the number of the next message, with 128 for none.
    move,      // Its address from now on.
    // From the application.
    session,  // What the client's store holds. Only the first event can be this.
    write,    // The data.
    update_keys,
    export_keys,  // The context.
    wait,         // A byte: eighths of a second.
    set_mtu,      // A byte: eights of bytes.
    stall,        // The transport stops taking bytes, or starts again.
    close,
    cut_off,
    kinds,
  };

  Kind kind;
  Buffer body{};
};

struct Story {
  // Any bytes are a story.
  static Story parse(Bytes input);
  Buffer bytes() const;

  Options options;
  std::vector<Event> events;
};

void mutate_story(Buffer& input, test::Seeded& seeded);

}  // namespace ferrule::fuzz
