#include <new>

#include "tls/channel/stream_channel.hpp"
#include "tls/core.hpp"

namespace ferrule::tls {
namespace {

struct StreamParts {
  StreamParts(const Buffers& buffers, const detail::Settings& settings)
      : channel{buffers.receive, buffers.send, settings.route},
        core{channel, buffers.scratch, settings} {}

  detail::StreamChannel channel;
  detail::Core core;
};

}  // namespace

StreamConnection::StreamConnection(const Buffers& buffers, const detail::Settings& settings) {
  static_assert(sizeof(StreamParts) <= sizeof storage_ && alignof(StreamParts) <= 8);
  core_ = &(new (storage_) StreamParts{buffers, settings})->core;
  const std::array all{buffers.receive, buffers.send, buffers.scratch};
  core_->check(check_buffers(*core_, all, record_overhead, min_send_size));
}

StreamConnection::~StreamConnection() {
  std::launder(reinterpret_cast<StreamParts*>(storage_))->~StreamParts();
}

}  // namespace ferrule::tls
