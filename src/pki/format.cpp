#include "ferrule/pki/format.hpp"

#include "pki/algorithms.hpp"
#include "pki/attribute_types.hpp"
#include "pki/calendar.hpp"
#include "pki/ip_address.hpp"
#include "pki/oid.hpp"
#include "pki/text_parts.hpp"

namespace ferrule::pki {
namespace {

const char* attribute_name(Bytes type) {
  for (const AttributeType& known : attribute_types) {
    if (same_bytes(known.oid(), type)) return known.name;
  }
  return nullptr;
}

// Separators get a backslash, so that a value cannot pose as several.
void add_value(Text& text, Bytes value, std::size_t character_size = 1) {
  for (std::size_t i = 0; i < value.size() && !text.is_full(); ++i) {
    if (value[i] == 0 && (i + 1) % character_size != 0) continue;
    if (value[i] == ',') text.add('\\');
    text.escaped(value.subspan(i, 1));
  }
}

const char* name_of(SignatureKind kind) {
  switch (kind) {
    case SignatureKind::ecdsa: return "ECDSA";
    case SignatureKind::rsa_pkcs1: return "RSA";
    case SignatureKind::rsa_pss: return "RSA-PSS";
    default: return "Ed25519";
  }
}

const char* name_of(SignatureHash hash) {
  switch (hash) {
    case SignatureHash::md5: return "MD5";
    case SignatureHash::sha1: return "SHA-1";
    case SignatureHash::sha224: return "SHA-224";
    case SignatureHash::sha256: return "SHA-256";
    case SignatureHash::sha384: return "SHA-384";
    default: return "SHA-512";
  }
}

template <class Add, class Part>
std::string_view format(Add add, const Part& part, std::span<char> buffer) {
  Text text{buffer};
  add(text, part);
  return text.view();
}

}  // namespace

void add_oid(Text& text, Bytes identifier) {
  std::uint32_t number = 0;
  bool is_first = true;
  bool too_large = false;
  for (const std::uint8_t byte : identifier) {
    too_large = too_large || number >> 25 != 0;
    number = number << 7 | (byte & 0x7fU);
    if (byte >= 0x80) continue;
    if (is_first) {  // X.690, 8.19.4: the first two numbers share one.
      const std::uint32_t root = number < 80 ? number / 40 : 2;
      text.decimal(root);
      number -= 40 * root;
    }
    too_large ? text.add(".?") : text.add('.').decimal(number);
    number = 0;
    is_first = too_large = false;
  }
}

void add_attribute(Text& text, const Attribute& attribute) {
  if (const char* type = attribute_name(attribute.type)) {
    text.add(type);
  } else {
    add_oid(text, attribute.type);
  }
  const der::Tag tag = attribute.value.tag;
  add_value(text.add('='), attribute.value.content,
            tag == der::Tag::bmp_string         ? 2
            : tag == der::Tag::universal_string ? 4
                                                : 1);
}

void add_name(Text& text, Bytes name) {
  Attributes attributes{name};
  for (bool is_first = true; !text.is_full(); is_first = false) {
    const Attribute attribute = attributes.next();
    if (attribute.type.empty()) return;
    if (!is_first) text.add(attribute.joins_previous ? " + " : ", ");
    add_attribute(text, attribute);
  }
}

void add_general_name(Text& text, const der::Element& name) {
  if (name.tag == ip_name) {
    add_ip_address(text.add("IP:"), name.content);
  } else if (name.tag == dns_name) {
    add_value(text.add("DNS:"), name.content);
  } else if (name.tag == email_name) {
    add_value(text.add("email:"), name.content);
  } else if (name.tag == uri_name) {
    add_value(text.add("URI:"), name.content);
  } else {
    text.add("other");
  }
}

void add_alt_names(Text& text, Bytes names) {
  const char* separator = "";
  for (Reader reader{names}; !reader.empty() && !text.is_full(); separator = ", ") {
    add_general_name(text.add(separator), der::element(reader));
  }
}

void add_time(Text& text, UnixTime time) {
  const Result<CalendarTime> date = calendar_time(time);
  if (!date) {
    text.add(time < 0 ? "before the year 0" : "after the year 9999");
    return;
  }
  text.decimal(date->year, 4).add('-').decimal(date->month, 2).add('-').decimal(date->day, 2);
  text.add('T').decimal(date->hour, 2).add(':').decimal(date->minute, 2).add(':');
  text.decimal(date->second, 2).add('Z');
}

void add_key(Text& text, const PublicKeyInfo& key) {
  text.add(name(key.type));
  if (key.type == KeyType::rsa) text.add('-').decimal(static_cast<std::uint32_t>(key.rsa_bits()));
  if (key.type != KeyType::unknown) return;
  Reader reader{key.der};
  reader = Reader{der::content(reader, der::Tag::sequence)};
  const AlgorithmIdentifier algorithm = read_algorithm(reader);
  const bool names_curve = algorithm.parameters.tag == der::Tag::oid;
  add_oid(text.add(' '), names_curve ? algorithm.parameters.content : algorithm.oid);
}

void add_signature_algorithm(Text& text, const Certificate& certificate) {
  const SignatureAlgorithm algorithm = certificate.signature_algorithm;
  if (algorithm.kind != SignatureKind::unknown) {
    text.add(name_of(algorithm.kind));
    if (algorithm.hash != SignatureHash::none) text.add(" with ").add(name_of(algorithm.hash));
    return;
  }
  Reader reader{certificate.der};
  reader = Reader{der::content(reader, der::Tag::sequence)};
  der::element(reader);
  const Bytes identifier = read_algorithm(reader).oid;
  const unsigned nist = oid::under(oid::nist_signature_arc, identifier);
  const bool is_dsa = oid::under(oid::dsa_arc, identifier) != 0 || (nist >= 1 && nist <= 8);
  add_oid(text.add(is_dsa ? "DSA " : "unknown "), identifier);
}

std::string_view format_name(Bytes name, std::span<char> buffer) {
  return format(add_name, name, buffer);
}

std::string_view format_alt_names(const Certificate& certificate, std::span<char> buffer) {
  return format(add_alt_names, certificate.alt_names, buffer);
}

std::string_view format_time(UnixTime time, std::span<char> buffer) {
  return format(add_time, time, buffer);
}

std::string_view format_key(const PublicKeyInfo& key, std::span<char> buffer) {
  return format(add_key, key, buffer);
}

std::string_view format_signature_algorithm(const Certificate& certificate,
                                            std::span<char> buffer) {
  return format(add_signature_algorithm, certificate, buffer);
}

}  // namespace ferrule::pki
