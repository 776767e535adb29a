#include "ferrule/pki/request.hpp"

#include <algorithm>

#include "base/affixes.hpp"
#include "pki/ip_address.hpp"
#include "pki/names.hpp"
#include "pki/oid.hpp"
#include "pki/pem_writer.hpp"
#include "pki/subject_writer.hpp"

namespace ferrule::pki {
namespace {

void write_oid_under(Writer& writer, Bytes arc, unsigned number) {
  der::write_header(writer, der::Tag::oid, arc.size() + 1);
  writer.bytes(arc);
  writer.u8(static_cast<std::uint8_t>(number));
}

Status check_requested_name(const PeerName& name) {
  std::string_view text = name.text();
  if (!starts_with(text, "*.")) return name.status();
  text.remove_prefix(2);
  const PeerName parent{text};
  const bool can_match = !parent.is_ip() && text.find('.') != std::string_view::npos;
  return can_match ? parent.status() : Status::peer_name_malformed;
}

// RFC 2985, 5.4.2.
void write_requested_names(Writer& writer, std::span<const PeerName> names) {
  const der::Enclosing attribute{writer};
  der::write(writer, der::Tag::oid, oid::extension_request);
  const der::Enclosing values{writer, der::Tag::set};
  const der::Enclosing extensions{writer};
  const der::Enclosing extension{writer};
  write_oid_under(writer, oid::extension_arc, oid::ce::subject_alt_name);
  const der::Enclosing value{writer, der::Tag::octet_string};
  const der::Enclosing list{writer};
  for (const PeerName& name : names) {
    const Bytes text = bytes_of(name.text());
    if (const IpAddress address = IpAddress::parse(text); address.size != 0) {
      der::write(writer, ip_name, address.bytes());
    } else {
      der::write(writer, dns_name, text.first(text.size() - (text.back() == '.' ? 1 : 0)));
    }
  }
}

// RFC 2986, 4.1.
Status write_request_info(Writer& writer, const RequestFields& fields) {
  const der::Enclosing info{writer};
  der::write_unsigned(writer, {});  // Version 1 is zero.
  FERRULE_TRY(write_subject(writer, fields.subject));
  writer.bytes(fields.public_key);
  const der::Enclosing attributes{writer, der::constructed(0)};
  for (const PeerName& name : fields.names) FERRULE_TRY(check_requested_name(name));
  if (!fields.names.empty()) write_requested_names(writer, fields.names);
  return Status::ok;
}

// RFC 8410, 3; RFC 4055, 5; RFC 5758, 3.2.
void write_signature_algorithm(Writer& writer, const SchemeInfo& scheme) {
  constexpr unsigned sha256_with_rsa = 11, ecdsa_with_sha256 = 2;
  // In both arcs, SHA-384 and SHA-512 come next.
  const unsigned after_sha256 = (scheme.hash->digest_size - 32U) / 16;
  const der::Enclosing fields{writer};
  if (scheme.kind == SignatureKind::ed25519) {
    der::write(writer, der::Tag::oid, oid::ed25519);
  } else if (scheme.kind == SignatureKind::ecdsa) {
    write_oid_under(writer, oid::ecdsa_with_sha2_arc, ecdsa_with_sha256 + after_sha256);
  } else {
    write_oid_under(writer, oid::pkcs1_arc, sha256_with_rsa + after_sha256);
    der::write(writer, der::Tag::null, {});
  }
}

}  // namespace

// The workspace holds the task, then the signature, then what is signed.
CertificateRequest::CertificateRequest(const Signer& signer, const RequestFields& fields,
                                       Random& random, MutableBytes workspace)
    : workspace_{workspace},
      task_{workspace.first(std::min(workspace.size(), signer.workspace_size()))},
      status_{start(signer, fields, random)} {}

Status CertificateRequest::start(const Signer& signer, const RequestFields& fields,
                                 Random& random) {
  FERRULE_TRY(signer.status());
  const Result<PublicKeyInfo> key = PublicKeyInfo::parse(fields.public_key);
  if (!key) return Status::public_key_malformed;
  if (key->type != signer.key_type()) return Status::wrong_key_type;
  if (overlap(fields.public_key, workspace_) || overlap(bytes_of(fields.subject), workspace_)) {
    return Status::buffers_overlap;
  }

  Writer room{workspace_};
  room.reserve(signer.workspace_size());
  signature_ = room.reserve(signer.max_signature_size());
  const std::size_t signed_part_start = room.size();
  FERRULE_TRY(write_request_info(room, fields));
  if (room.status() != Status::ok) return Status::workspace_too_small;
  signed_part_ = room.written().subspan(signed_part_start);

  scheme_ = &*std::ranges::find_if(signer.schemes(), [](const SchemeInfo& scheme) {
    return scheme.kind != SignatureKind::rsa_pss;
  });
  FERRULE_TRY(signer.start_sign_lasting(task_, *scheme_, signed_part_, random, signature_,
                                        signature_size_));
  return Status::pending;
}

Status CertificateRequest::poll() {
  WorkBudget unlimited;
  return poll(unlimited);
}

Status CertificateRequest::poll(WorkBudget& budget) {
  return status_ == Status::pending ? status_ = task_.poll(budget) : status_;
}

Status CertificateRequest::wait() {
  return status_ == Status::pending ? status_ = task_.wait() : status_;
}

// RFC 2986, 4.2.
Result<std::size_t> CertificateRequest::write(MutableBytes output, bool as_der) const {
  FERRULE_TRY(status_ == Status::pending ? Status::wrong_state : status_);
  if (overlap(output, workspace_)) return Status::buffers_overlap;
  const auto request = [&](Writer& writer) {
    const der::Enclosing fields{writer};
    writer.bytes(signed_part_);
    write_signature_algorithm(writer, *scheme_);
    const der::Enclosing bits{writer, der::Tag::bit_string};
    writer.bytes(signature_.first(signature_size_));
  };
  return as_der ? pki::write_der(request, output)
                : pki::write_pem("CERTIFICATE REQUEST", request, output);
}

}  // namespace ferrule::pki
