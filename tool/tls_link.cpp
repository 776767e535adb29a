#include "tool/tls_link.hpp"

#include <strings.h>

#include <algorithm>

namespace ferrule::tool {
namespace {

constexpr double longest_seconds = 24 * 60 * 60;
constexpr std::size_t scratch_size = std::size_t{96} << 10;

// The names that OpenSSL and the rest of this command have for the curves.
std::string iana_name(const std::string& name) {
  for (const char* bits : {"256", "384"}) {
    for (const std::string prefix : {"p", "P-"}) {
      if (strcasecmp(name.c_str(), (prefix + bits).c_str()) == 0) {
        return std::string{"secp"} + bits + "r1";
      }
    }
  }
  return name == "prime256v1" ? "secp256r1" : name;
}

template <class List>
std::string names_in(const List& all) {
  std::string names;
  for (const auto* item : all) names.append(names.empty() ? "" : ", ").append(item->name);
  return names;
}

// Those named, in that order, or else all.
template <class List>
auto pick(const List& all, const std::vector<std::string>& names, const std::string& what) {
  std::vector<typename List::value_type> picked;
  for (const std::string& name : names) {
    const auto found = std::find_if(all.begin(), all.end(), [&](const auto* item) {
      return strcasecmp(item->name, iana_name(name).c_str()) == 0;
    });
    if (found == all.end()) {
      throw UsageError{std::string{"there is no "}.append(what).append(" '").append(name).append(
          "' among " + names_in(all))};
    }
    if (std::find(picked.begin(), picked.end(), *found) == picked.end()) picked.push_back(*found);
  }
  if (picked.empty()) picked.assign(all.begin(), all.end());
  return picked;
}

}  // namespace

Clock::time_point after(double seconds) {
  return Clock::now() + std::chrono::milliseconds{static_cast<std::int64_t>(seconds * 1000)};
}

void wait_for(std::span<pollfd> descriptors, Clock::time_point deadline) {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
  const auto milliseconds = std::clamp<std::int64_t>(left.count(), 0, 60000);
  poll(descriptors.data(), descriptors.size(), static_cast<int>(milliseconds));
}

void check_seconds(const std::string& option, double seconds) {
  if (!(seconds >= 0 && seconds <= longest_seconds)) {
    throw UsageError{option + " takes 0 to 86400 seconds"};
  }
}

TlsOptions::TlsOptions(CommandLine& line) {
  line.optional("--tls", version_, "The protocol's version: 1.3", "VERSION");
  line.optional("--suite", suite_names_, "May repeat, the best first: " + names_in(tls::all_suites),
                "IANA_NAME");
  line.optional("--group", group_names_, "May repeat, the best first: " + names_in(tls::all_groups),
                "NAME");
  line.optional("--alpn", alpn_names_, "A protocol, such as http/1.1; may repeat", "NAME");
  line.optional("--timeout", handshake_seconds, "The longest that a handshake may take (30)",
                "SECONDS");
}

void TlsOptions::resolve() {
  if (version_ != "1.3") throw UsageError{"there is no TLS '" + version_ + "' here, only 1.3"};
  check_seconds("--timeout", handshake_seconds);
  suites = pick(tls::all_suites, suite_names_, "suite");
  groups = pick(tls::all_groups, group_names_, "group");
  alpn.assign(alpn_names_.begin(), alpn_names_.end());
}

TlsLink::TlsLink(Socket socket)
    : socket_{std::move(socket)},
      receive_(tls::full_record_size),
      send_(tls::full_record_size),
      scratch_(scratch_size) {}

tls::Buffers TlsLink::buffers() { return {receive_, send_, scratch_}; }

bool TlsLink::carry(tls::Connection& connection, const tls::Events& events) {
  bool changed = events.working;
  if (events.send) {
    // If the peer has gone, what it sent before says why. So drop this, and go on reading.
    const Bytes outgoing = connection.outgoing();
    const std::size_t count = socket_.send(outgoing).value_or(outgoing.size());
    connection.sent(count);
    changed = changed || count != 0;
  }
  if (events.receive) {
    const std::optional<std::size_t> count = socket_.receive(connection.incoming());
    if (count) {
      connection.received(*count);
    } else {
      connection.transport_closed();
    }
    changed = changed || count != 0;
  }
  return changed;
}

pollfd TlsLink::interest(const tls::Events& events) const {
  const int wanted = (events.send ? POLLOUT : 0) | (events.receive || events.closed ? POLLIN : 0);
  return {socket_.descriptor(), static_cast<short>(wanted), 0};
}

bool TlsLink::lingers() {
  socket_.stop_sending();
  return socket_.receive(receive_).has_value();
}

std::string summary(const tls::Connection& connection) {
  std::string text = std::string{name(connection.version())} + ", " + connection.suite()->name +
                     ", " + connection.group()->name;
  if (!connection.alpn_protocol().empty())
    text.append(", ALPN ").append(connection.alpn_protocol());
  return text;
}

std::string describe(const tls::Failure& failure) {
  std::array<char, tls::Failure::description_size> buffer{};
  return std::string{failure.describe(buffer)};
}

}  // namespace ferrule::tool
