// What `connect` and `serve` tell of a connection.
#pragma once

#include "ferrule/tls/server.hpp"
#include "tool/tls_options.hpp"

namespace ferrule::tool {

// Such as "TLS 1.3, TLS_AES_128_GCM_SHA256, x25519, resumed".
std::string summary(const tls::Connection& connection, bool has_connection_ids,
                    bool has_client_certificate);
// The same for a server, with the name that the client asked for.
std::string summary(const tls::Connection& connection, bool has_connection_ids,
                    const tls::ClientDetails& client);

// "Exported: " and the keying material in hexadecimal. Throws Failure.
std::string exported_line(const tls::Connection& connection, const TlsOptions::Export& wanted);

std::string describe(const tls::Failure& failure);

// Appends to the file that SSLKEYLOGFILE names, if any.
class KeyLogFile {
 public:
  KeyLogFile();
  KeyLogFile(const KeyLogFile&) = delete;
  KeyLogFile& operator=(const KeyLogFile&) = delete;
  ~KeyLogFile();

  tls::KeyLog log();

 private:
  int descriptor_ = -1;
};

}  // namespace ferrule::tool
