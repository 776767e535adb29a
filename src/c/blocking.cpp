#include "ferrule/c/blocking.h"

#include "c/connection.hpp"
#include "ferrule/tls/blocking.hpp"

using namespace ferrule;

namespace {

static_assert(FERRULE_FOREVER == tls::Transport::forever &&
              FERRULE_TIMED_OUT == tls::Transport::timed_out);

// Calls `ferrule_status_t call(tls::Blocking&)`, if there is a connection.
template <class Call>
ferrule_status_t block(ferrule_tls_t* memory, const ferrule_transport_t* callbacks, Call call) {
  const c::Handle& handle = c::Handle::in(memory);
  if (handle.connection == nullptr) return c::to_c(handle.refusal);
  if (callbacks == nullptr) return ferrule_status_transport_incomplete;
  const ferrule_transport_t& given = *callbacks;
  const tls::Transport transport{given.send, given.receive, given.now, given.context,
                                 given.timeout != 0 ? given.timeout : tls::Transport::forever};
  tls::Blocking blocking =
      handle.has_datagrams
          ? tls::Blocking{*handle.datagrams(), transport}
          : tls::Blocking{*static_cast<tls::StreamConnection*>(handle.connection), transport};
  return call(blocking);
}

}  // namespace

ferrule_status_t ferrule_blocking_handshake(ferrule_tls_t* tls,
                                            const ferrule_transport_t* transport) {
  return block(tls, transport,
               [](tls::Blocking& blocking) { return c::to_c(blocking.handshake()); });
}

ferrule_status_t ferrule_blocking_write(ferrule_tls_t* tls, const ferrule_transport_t* transport,
                                        const void* data, size_t size) {
  if (c::is_missing(data, size)) return ferrule_status_argument_invalid;
  return block(tls, transport, [&](tls::Blocking& blocking) {
    return c::to_c(blocking.write(c::bytes_at(data, size)));
  });
}

ferrule_status_t ferrule_blocking_read(ferrule_tls_t* tls, const ferrule_transport_t* transport,
                                       void* output, size_t size, size_t* count) {
  if (count != nullptr) *count = 0;
  return block(tls, transport, [&](tls::Blocking& blocking) {
    return c::count_into(count, [&] { return blocking.read(c::buffer_at(output, size)); });
  });
}

ferrule_status_t ferrule_blocking_read_to_end(ferrule_tls_t* tls,
                                              const ferrule_transport_t* transport,
                                              ferrule_sink_t sink, void* context) {
  if (sink == nullptr) return ferrule_status_argument_invalid;
  return block(tls, transport, [&](tls::Blocking& blocking) {
    ferrule_status_t answer = FERRULE_OK;  // It need not be one of Ferrule's.
    const Status status = blocking.read_to_end([&](Bytes piece) {
      answer = sink(context, piece.data(), piece.size());
      return answer == FERRULE_OK ? Status::ok : Status::cancelled;
    });
    return answer != FERRULE_OK ? answer : c::to_c(status);
  });
}

ferrule_status_t ferrule_blocking_close(ferrule_tls_t* tls, const ferrule_transport_t* transport) {
  return block(tls, transport, [](tls::Blocking& blocking) { return c::to_c(blocking.close()); });
}
