#include "tls/v13/client_offer.hpp"

#include "tls/v13/steps.hpp"

namespace ferrule::tls::detail::v13 {
namespace {

// RFC 8446, 4.2.11. The binders are filled in later.
void write_psks(Writer& writer, std::span<const PskOffer> offers) {
  const auto extension = begin_extension(writer, ExtensionType::pre_shared_key);
  {
    const auto identities = writer.prefixed16();
    for (const PskOffer& offer : offers) {
      write_prefixed16(writer, offer.identity);
      writer.u32(offer.obfuscated_age);
    }
  }
  const auto binders = writer.prefixed16();
  for (const PskOffer& offer : offers) {
    const auto binder = writer.prefixed8();
    writer.reserve(offer.hash->digest_size);
  }
}

// The binders end the hello.
std::size_t size_of_binders(std::span<const PskOffer> offers) {
  std::size_t size = 0;
  for (const PskOffer& offer : offers) size += 1U + offer.hash->digest_size;
  return size;
}

Status hash_for_binder(ClientHandshake& client) {
  const PskOffers offers{client};
  if (!client.has_retried) client.transcript.start(*offers.all()[client.binders_made].hash);
  client.transcript.add_hello(client.hello.size() - message_header_size - 2 -
                              size_of_binders(offers.all()));
  return Status::ok;
}

Status key_binder(ClientHandshake& client) {
  const PskOffer offer = PskOffers{client}.all()[client.binders_made];
  return derive_binder_key(client, offer.key, offer.is_from_ticket);
}

Status fill_binder(ClientHandshake& client) {
  const PskOffers offers{client};
  const std::span<const PskOffer> rest = offers.all().subspan(client.binders_made++);
  FERRULE_TRY(compute_binder(client, client.hello.last(size_of_binders(rest) - 1)));
  if (rest.size() == 1) return Status::ok;
  return client.follow(script<hash_for_binder, key_binder, fill_binder>);
}

}  // namespace

PskOffers::PskOffers(const ClientHandshake& client) {
  const auto add = [&](const PskOffer& offer) {
    if (!client.has_retried || offer.hash == client.traffic.suite->hash) offers_[count_++] = offer;
  };
  if (const Session& session = client.session; is_13(session.version)) {
    const HashAlgorithm* const hash = client.session_suite->hash;
    add({session.ticket, session.obfuscated_age, session.secret.first(hash->digest_size), hash,
         true});
  }
  if (const Psk* const psk = client.external_psk; psk != nullptr) {
    add({psk->identity, 0, psk->key, psk->hash, false});
  }
}

void write_offer(Writer& writer, const ClientHandshake& client) {
  {
    const bool is_datagram = client.channel.is_datagram();
    const auto extension = begin_extension(writer, ExtensionType::supported_versions);
    const auto list = writer.prefixed8();
    writer.u16(code_of(version_13(is_datagram)));
    if (client.versions.v12 != nullptr) writer.u16(code_of(version_12(is_datagram)));
  }
  if (!client.cookie.empty()) {
    const auto extension = begin_extension(writer, ExtensionType::cookie);
    write_prefixed16(writer, client.cookie);
  }
  if (client.exchange) {
    const auto extension = begin_extension(writer, ExtensionType::key_share);
    const auto list = writer.prefixed16();
    writer.u16(client.traffic.group->code);
    write_prefixed16(writer, client.shares.own);
  }
  // A server sends tickets only to a client that names a mode for them (4.2.9).
  if (client.external_psk != nullptr || client.traffic.keeper != nullptr) {
    const std::array<std::uint8_t, 2> modes{
        1, client.exchange ? psk_with_exchange_mode : psk_alone_mode};
    write_extension(writer, ExtensionType::psk_key_exchange_modes, modes);
  }
  if (const PskOffers offers{client}; !offers.all().empty()) write_psks(writer, offers.all());
}

Status start_first_share(ClientHandshake& client) {
  if (client.settings.groups.empty()) return Status::ok;
  return start_key_exchange(client, *client.settings.groups.front());
}

Status make_binders(ClientHandshake& client) {
  client.binders_made = 0;
  if (PskOffers{client}.all().empty()) return Status::ok;
  return client.follow(script<hash_for_binder, key_binder, fill_binder>);
}

}  // namespace ferrule::tls::detail::v13
