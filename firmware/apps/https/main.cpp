// An HTTPS GET through the link UART. The settings page gives the server's `name`, the `ca` to
// trust as PEM, and optionally a `path`.
#include <utility>

#include "ferrule/pki/files.hpp"
#include "ferrule/pki/format.hpp"
#include "ferrule/tls/client.hpp"
#include "firmware/apps/common/report.hpp"

namespace ferrule::app {
namespace {

constexpr std::array versions{&tls::tls13_client, &tls::tls12_client};

std::array<std::uint8_t, tls::full_record_size> receive_buffer;
std::array<std::uint8_t, 1024> send_buffer;
std::array<std::uint8_t, tls::client_scratch_size> scratch;
std::array<std::uint8_t, 12 * 1024> anchor_storage;

void show_certificate(void* context, std::size_t position, Bytes der) {
  const Report& report = *static_cast<const Report*>(context);
  const Result<pki::Certificate> certificate = pki::Certificate::parse(der);
  report.say("Certificate ", position, certificate ? "\n" : " cannot be read\n");
  if (!certificate) return;
  std::array<char, 200> text{};
  report.say("  Subject: ", pki::format_name(certificate->subject, text), "\n");
  report.say("  Issuer:  ", pki::format_name(certificate->issuer, text), "\n");
  report.say("  Names:   ", pki::format_alt_names(certificate.value(), text), "\n");
  report.say("  Valid:   ", pki::format_time(certificate->not_before, text));
  report.say(" to ", pki::format_time(certificate->not_after, text), "\n");
  report.say("  Key:     ", pki::format_key(certificate->public_key, text), "\n\n");
}

// A terminal would obey the control characters in a reply.
void show_reply(const Report& report, Bytes reply) {
  for (const std::uint8_t byte : reply) {
    const char shown = byte == '\n' || (byte >= ' ' && byte <= '~') ? static_cast<char>(byte) : '.';
    if (byte != '\r') report.say(std::string_view{&shown, 1});
  }
}

// Returns the size of the reply.
std::size_t fetch(tls::Client& client, Report& report, std::span<std::string_view> request) {
  std::size_t reply_size = 0;
  bool is_announced = false;
  for (tls::Events events; !(events = client.poll()).closed;) {
    if (client.is_established() && !std::exchange(is_announced, true)) {
      report.check("certificate", true, "verified: its chain, its dates and its name");
      report.check("handshake", true, client.suite()->name);
      report.say("\n");
    }
    for (std::string_view& part : request) {
      part.remove_prefix(client.write(bytes_of(part)));
      if (!part.empty()) break;
    }
    if (events.send) {
      platform::link_send(client.outgoing());
      client.sent(client.outgoing().size());
    }
    if (events.receive) {
      const std::size_t count = platform::link_receive(client.incoming());
      client.received(count);
      if (count == 0 && platform::link_closed()) client.transport_closed();
    }
    show_reply(report, client.data());
    reply_size += client.data().size();
    client.consumed(client.data().size());
  }
  return reply_size;
}

int run() {
  Report report;
  const std::string_view host = platform::setting("name");
  const std::string_view path = platform::setting("path").empty() ? "/" : platform::setting("path");
  report.say("GET https://", host, path, " from ", platform::name(), ", through its UART\n\n");

  const EntropySource* const entropy = platform::entropy();
  const Result<pki::Bundle> roots =
      pki::read_certificates(bytes_of(platform::setting("ca")), anchor_storage);
  if (entropy == nullptr) report.check("entropy", Status::entropy_unavailable);
  if (!roots) report.check("the setting `ca`", roots.status());
  if (entropy == nullptr || !roots) return report.finish();

  const pki::ChainPolicy policy{pki::TrustAnchors{roots.value()}, pki::all_schemes,
                                pki::TimePolicy::clock(&platform::unix_time)};
  const tls::ClientConfig config{.versions = versions,
                                 .suites = tls::all_suites,
                                 .groups = tls::all_groups,
                                 .trust = policy,
                                 .route = Route::prefer_hardware(),
                                 .observer = {&show_certificate, &report}};
  Random random{*entropy};
  tls::Client client{config, host, random, {receive_buffer, send_buffer, scratch}};
  std::array<std::string_view, 5> request{"GET ", path, " HTTP/1.1\r\nHost: ", host,
                                          "\r\nConnection: close\r\n\r\n"};
  const std::size_t reply_size = fetch(client, report, request);

  std::array<char, tls::Failure::description_size> text{};
  report.say("\n");
  if (client.status() == Status::ok) {
    report.check("reply", reply_size != 0, "ended by the server's close_notify");
  } else {
    report.check("connection", false, client.failure().describe(text));
  }
  return report.finish();
}

}  // namespace
}  // namespace ferrule::app

int main() { return ferrule::app::run(); }
