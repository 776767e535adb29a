#include <arpa/inet.h>

#include <cstring>

#include "pki/ip_address.hpp"
#include "pki/verifying.hpp"

using namespace ferrule;
using namespace ferrule::test;
using pki::PeerName;

namespace {

bool matches(const char* expected, const Draft& draft) {
  return PeerName{expected}.matches(pki::Certificate::parse(draft.self_signed().der).value());
}

// What the C library makes of the text; empty if it is no address.
Buffer system_address(const std::string& text) {
  Buffer address(16);
  if (inet_pton(AF_INET6, text.c_str(), address.data()) == 1) return address;
  address.resize(inet_pton(AF_INET, text.c_str(), address.data()) == 1 ? 4 : 0);
  return address;
}

}  // namespace

TEST_CASE("Names match as RFC 9525 says") {
  struct Row {
    const char* expected;
    const char* alt_names;
    bool matches;
  };
  for (const Row& row : std::initializer_list<Row>{
           {"example.com", "DNS:other.com,DNS:example.com", true},
           {"Example.COM.", "DNS:eXample.com", true},
           {"localhost", "DNS:localhost", true},
           {"example.com", "DNS:example.com.evil.org", false},
           {"example.com", "DNS:xexample.com", false},
           {"a.example.com", "DNS:example.com", false},
           {"example.com", "URI:example.com,email:example.com", false},
           {"a.example.com", "DNS:*.EXAMPLE.com", true},
           {"example.com", "DNS:*.example.com", false},
           {".example.com", "DNS:*.example.com", false},
           {"a.b.example.com", "DNS:*.example.com", false},
           {"ab.example.com", "DNS:a*.example.com,DNS:*b.example.com", false},
           {"a.b.example.com", "DNS:a.*.example.com,DNS:*.*.example.com", false},
           {"example.com", "DNS:*.com,DNS:*", false},
           {"localhost", "DNS:*", false},
           {"*.example.com", "DNS:*.example.com", false},
           {"a.bc", "DER:3008 8206 612e6263 0078", false},
           {"192.0.2.1", "IP:192.0.2.1", true},
           {"192.0.2.1", "IP:192.0.2.2,IP:::ffff:192.0.2.1", false},
           {"192.0.2.1", "DNS:192.0.2.1,DNS:*.0.2.1", false},
           {"97.46.98.99", "DNS:a.bc", false},
           {"a.bc", "IP:97.46.98.99", false},
           {"2001:DB8:0:0:0:0:0:1", "IP:2001:db8::1", true},
           {"[::1]", "IP:::1", true},
           {"::1", "IP:::2", false},
       }) {
    std::string alt_names = row.alt_names;
    std::erase(alt_names, ' ');
    CHECK_MESSAGE(matches(row.expected, leaf(alt_names)) == row.matches, std::string{row.expected},
                  " against ", alt_names);
  }
}

TEST_CASE("The common name never counts") {
  CHECK_FALSE(matches("example.com", leaf("DNS:other.com").named("/CN=example.com")));
  CHECK_FALSE(matches("example.com", Draft{"/CN=example.com", TestKey::p256()}));
}

TEST_CASE("A name tells what to send as the server name") {
  CHECK(PeerName{"my_host.example."}.text() == "my_host.example");
  CHECK_FALSE(PeerName{"1.2.3.example"}.is_ip());
  CHECK(PeerName{"192.0.2.1"}.is_ip());
  CHECK(PeerName{"[::1]"}.text() == "::1");
}

TEST_CASE("What is neither a name nor an address is refused") {
  for (const char* text :
       {"", ".", "a..b", "a.b..", "example.com:443", "https://example.com", "a b", "example.com\n",
        "b\xc3\xbc.de", "1.2.3", "1.2.3.256", "01.2.3.4", "1.2.3.4.", "[1.2.3.4]", "[a]",
        "fe80::1%eth0", static_cast<const char*>(nullptr)}) {
    CHECK(PeerName{text}.status() == Status::peer_name_malformed);
  }
  const std::string label(63, 'a');
  const std::string longest = label + "." + label + "." + label + "." + label.substr(2);
  CHECK_OK(PeerName{longest}.status());
  CHECK(PeerName{longest + "a"}.status() == Status::peer_name_malformed);
  CHECK(PeerName{label + "a"}.status() == Status::peer_name_malformed);
}

TEST_CASE("Addresses are read and written as the C library does") {
  const std::array pieces{":",      ":",     ":",       "::",   "0",   "0:0:", "1:", "aB:", "ffff",
                          "f:e:d:", "12345", "1.2.3.4", "255.", "256", "07",   ".",  "g",   "@"};
  Seeded seeded{3};
  int addresses = 0;
  for (int i = 0; i < 30000; ++i) {
    std::string text;
    for (std::size_t count = 1 + seeded.below(7); count > 0; --count) {
      text += pieces[seeded.below(pieces.size())];
    }
    const Buffer expected = system_address(text);
    CHECK_MESSAGE(buffer_of(pki::IpAddress::parse(bytes_of(text)).bytes()) == expected, text);
    if (expected.empty()) continue;
    ++addresses;

    std::array<char, INET6_ADDRSTRLEN> theirs{};
    inet_ntop(expected.size() == 4 ? AF_INET : AF_INET6, expected.data(), theirs.data(),
              theirs.size());
    std::array<char, INET6_ADDRSTRLEN> buffer{};
    Text ours{buffer};
    pki::add_ip_address(ours, expected);
    // The C library ends some IPv6 addresses in dotted decimal, which is optional.
    const bool mixed = expected.size() == 16 && std::strchr(theirs.data(), '.') != nullptr;
    if (!mixed) CHECK(ours.view() == theirs.data());
  }
  CHECK(addresses > 500);
}
