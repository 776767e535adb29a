#include "pki/subtrees.hpp"

#include "base/affixes.hpp"
#include "base/memory.hpp"
#include "ferrule/pki/certificate.hpp"
#include "pki/ip_address.hpp"
#include "pki/names.hpp"

namespace ferrule::pki {
namespace {

constexpr Placing inside_if(bool condition) {
  return condition ? Placing::inside : Placing::outside;
}

Bytes without_final_dot(Bytes host) {
  return !host.empty() && host.back() == '.' ? host.first(host.size() - 1) : host;
}

// Escapes, NULs and the like could make another reader see another host.
bool is_plain_host(Bytes host) {
  for (const std::uint8_t byte : host) {
    const std::uint8_t character = ascii_lower(byte);
    const bool is_letter = character >= 'a' && character <= 'z';
    const bool is_digit = character >= '0' && character <= '9';
    if (!is_letter && !is_digit && character != '-' && character != '_' && character != '.') {
      return false;
    }
  }
  return !host.empty() && host.back() != '.';
}

bool ends_with_folded(Bytes text, Bytes end) {
  if (text.size() < end.size()) return false;
  text = text.last(end.size());
  for (std::size_t i = 0; i < end.size(); ++i) {
    if (ascii_lower(text[i]) != ascii_lower(end[i])) return false;
  }
  return true;
}

bool same_host(Bytes left, Bytes right) {
  return left.size() == right.size() && ends_with_folded(left, right);
}

// For mail and URIs, "example.com" is that host alone and ".example.com" is all below it.
Placing place_host(Bytes host, Bytes base) {
  host = without_final_dot(host);
  base = without_final_dot(base);
  if (!is_plain_host(host)) return Placing::doubtful;
  if (base.empty()) return Placing::inside;
  return inside_if(base.front() == '.' ? ends_with_folded(host, base) : same_host(host, base));
}

// "example.com" is that host and all below it. A leading dot is not in the RFC, but CAs write it.
Placing place_dns_name(Bytes name, Bytes base) {
  name = without_final_dot(name);
  base = without_final_dot(base);
  const bool is_wildcard = starts_with(text_of(name), "*.");
  if (!is_plain_host(name.subspan(is_wildcard ? 2 : 0))) return Placing::doubtful;
  if (base.empty()) return Placing::inside;
  if (ends_with_folded(name, base)) {
    const std::size_t before = name.size() - base.size();
    if (before == 0 || base.front() == '.' || name[before - 1] == '.') return Placing::inside;
  }
  // *.example.com stands for a.example.com among others.
  const std::size_t dot = text_of(base).find('.');
  const bool stands_for_base =
      is_wildcard && dot != std::string_view::npos && same_host(name.subspan(1), base.subspan(dot));
  return stands_for_base ? Placing::doubtful : Placing::outside;
}

// RFC 5280, 7.5: case matters before the @, and not after it.
Placing place_mailbox(Bytes name, Bytes base) {
  const std::size_t at = text_of(name).rfind('@');
  if (at == std::string_view::npos) return Placing::doubtful;
  const std::size_t base_at = text_of(base).rfind('@');
  if (base_at == std::string_view::npos) return place_host(name.subspan(at + 1), base);
  const Placing host = place_host(name.subspan(at + 1), base.subspan(base_at + 1));
  if (host != Placing::inside || same_bytes(name.first(at), base.first(base_at))) return host;
  return name.front() == '"' ? Placing::doubtful : Placing::outside;
}

// RFC 3986, 3.2. A URI whose host is missing or an address must be refused.
Placing place_uri(Bytes name, Bytes base) {
  constexpr auto none = std::string_view::npos;
  const std::size_t colon = text_of(name).find(':');
  if (colon == none || !starts_with(text_of(name.subspan(colon)), "://")) return Placing::doubtful;
  Bytes host = name.subspan(colon + 3);
  if (const std::size_t end = text_of(host).find_first_of("/?#"); end != none) {
    host = host.first(end);
  }
  if (text_of(host).find('\\') != none) return Placing::doubtful;
  if (const std::size_t at = text_of(host).rfind('@'); at != none) host = host.subspan(at + 1);
  if (const std::size_t port = text_of(host).find(':'); port != none) host = host.first(port);
  return IpAddress::parse(host).size != 0 ? Placing::doubtful : place_host(host, base);
}

// The base is an address, then its mask.
Placing place_address(Bytes address, Bytes base) {
  const auto is_address_size = [](std::size_t size) { return size == 4 || size == 16; };
  if (!is_address_size(address.size()) || base.size() % 2 != 0 ||
      !is_address_size(base.size() / 2)) {
    return Placing::doubtful;
  }
  if (base.size() != 2 * address.size()) return Placing::outside;
  for (std::size_t i = 0; i < address.size(); ++i) {
    if (((address[i] ^ base[i]) & base[address.size() + i]) != 0) return Placing::outside;
  }
  return Placing::inside;
}

// The base's relative names must be the first of the name's.
Placing place_directory_name(Bytes name, Bytes base) {
  Attributes names{name};
  Attributes bases{base};
  for (Placing placing = Placing::inside;;) {
    const Attribute given = names.next();
    const Attribute wanted = bases.next();
    if (names.status() != Status::ok || bases.status() != Status::ok) return Placing::doubtful;
    if (given.joins_previous != wanted.joins_previous) return Placing::outside;
    if (wanted.type.empty()) return placing;
    if (!same_bytes(given.type, wanted.type)) return Placing::outside;
    if (same_value(given.value, wanted.value)) continue;
    if (folds(given.value.tag) && folds(wanted.value.tag)) return Placing::outside;
    placing = Placing::doubtful;  // It may be the same text, as a BMPString for one.
  }
}

}  // namespace

Placing place_in_subtree(const der::Element& name, const der::Element& base) {
  if (name.tag != base.tag || name.content.size() > Certificate::max_name_size ||
      base.content.size() > Certificate::max_name_size) {
    return Placing::doubtful;
  }
  if (name.tag == dns_name) return place_dns_name(name.content, base.content);
  if (name.tag == ip_name) return place_address(name.content, base.content);
  if (name.tag == email_name) return place_mailbox(name.content, base.content);
  if (name.tag == uri_name) return place_uri(name.content, base.content);
  if (name.tag == directory_name) return place_directory_name(name.content, base.content);
  return Placing::unsupported;
}

}  // namespace ferrule::pki
