// A connection's key log, and the standards' derivations from it, made with OpenSSL's HMAC.
#pragma once

#include "support/reference.hpp"
#include "tls/pair.hpp"

namespace ferrule::test {

struct LoggedSecrets {
  tls::KeyLog log() {
    const auto write = [](void* context, std::string_view line) {
      static_cast<LoggedSecrets*>(context)->lines.emplace_back(line);
    };
    return {write, this};
  }

  Buffer secret(const std::string& label) const {
    for (const std::string& line : lines) {
      if (line.starts_with(label + ' ')) return from_hex(line.substr(line.rfind(' ')));
    }
    return {};
  }

  std::vector<std::string> lines;
};

// RFC 5246, section 5, with SHA-256.
inline Buffer reference_prf(const Buffer& secret, std::string_view label, const Buffer& seed,
                            std::size_t size) {
  const Buffer labelled = buffer_of(bytes_of(label)) + seed;
  Buffer output;
  for (Buffer link = labelled; output.size() < size;) {
    link = reference::hmac("SHA256", secret, link);
    output = output + reference::hmac("SHA256", secret, link + labelled);
  }
  output.resize(size);
  return output;
}

// RFC 8446, 7.1, with SHA-256, for up to 32 bytes.
inline Buffer reference_expand(const Buffer& secret, const std::string& label,
                               const Buffer& context = {}, std::uint8_t size = 32) {
  const Buffer info = Buffer{0, size, static_cast<std::uint8_t>(6 + label.size())} +
                      bytes_of("tls13 " + label) +
                      Buffer{static_cast<std::uint8_t>(context.size())} + context;
  Buffer output = reference::hmac("SHA256", secret, info + Buffer{1});
  output.resize(size);
  return output;
}

}  // namespace ferrule::test
