#include "tls/handshake/key_log.hpp"

#include "base/text.hpp"

namespace ferrule::tls::detail {

void log_secret(const Handshake& handshake, std::string_view label, Bytes secret) {
  const KeyLog& log = handshake.settings.key_log;
  if (log.write == nullptr) return;
  Secret<40 + 2 * hello_random_size + 2 * max_secret_size, char> line;
  Text text{line};
  text.add(label);
  for (const Bytes field : {handshake.client_random(), secret}) {
    text.add(' ');
    for (const std::uint8_t byte : field) text.hex(byte, 2);
  }
  log.write(log.context, text.view());
}

}  // namespace ferrule::tls::detail
