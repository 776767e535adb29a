#include "pki/crl_scope.hpp"

#include "base/memory.hpp"
#include "pki/names.hpp"

namespace ferrule::pki::detail {
namespace {

// The two choices of DistributionPointName.
constexpr der::Tag full_names = der::constructed(0);
constexpr der::Tag relative_name = der::constructed(1);

// Without a tag if there is none.
der::Element read_point_name(Reader& fields) {
  if (!der::next_is(fields, der::constructed(0))) return {};
  der::Nested choice{fields, der::constructed(0)};
  const der::Element name = der::element(choice);
  if (name.tag != full_names && name.tag != relative_name) choice.fail(Status::der_wrong_tag);
  return name;
}

bool read_tagged_flag(Reader& fields, unsigned number) {
  if (!der::next_is(fields, der::primitive(number))) return false;
  const Bytes value = der::element(fields).content;
  if (value.size() != 1) fields.fail(Status::der_bad_value);
  return value.size() == 1 && value[0] != 0;
}

Reasons read_reasons(Reader& fields, unsigned number) {
  if (!der::next_is(fields, der::primitive(number))) return all_reasons;
  Reader bits{der::element(fields).content};
  bits.u8();  // The count of unused bits. Bytes that are left out read as zero.
  const unsigned first = bits.u8();
  return static_cast<Reasons>((first << 8 | bits.u8()) & all_reasons);
}

// RFC 5280, 4.2.1.13.
struct DistributionPoint {
  der::Element name;
  Reasons reasons;
  bool is_indirect;
};

DistributionPoint read_distribution_point(Reader& points) {
  der::Nested fields{points};
  return {read_point_name(fields), read_reasons(fields, 1), !fields.rest().empty()};
}

// Whether `name` is `issuer` with one more relative name, whose content is `relative`.
bool is_relative_to(Bytes name, Bytes issuer, Bytes relative) {
  Attributes names{name};
  Attributes issuers{issuer};
  for (Attribute each; !(each = issuers.next()).type.empty();) {
    if (!same_attribute(each, names.next())) return false;
  }
  Reader rest{names.unread_sets()};
  return same_bytes(der::content(rest, der::Tag::set), relative) && rest.finish() == Status::ok;
}

// Whether the GeneralName is among a distribution point's names.
bool names_point(const der::Element& name, const der::Element& point, Bytes issuer) {
  if (point.tag == relative_name) {
    return name.tag == directory_name && is_relative_to(name.content, issuer, point.content);
  }
  for (Reader others{point.content}; !others.empty();) {
    const der::Element other = der::element(others);
    if (other.tag != name.tag || other.tag == der::Tag::none) continue;
    if ((name.tag == directory_name ? same_name : same_bytes)(name.content, other.content)) {
      return true;
    }
  }
  return false;
}

bool same_point(der::Element left, der::Element right, Bytes issuer) {
  if (left.tag == relative_name) std::swap(left, right);
  if (left.tag == relative_name) return same_bytes(left.content, right.content);
  for (Reader names{left.content}; !names.empty();) {
    if (names_point(der::element(names), right, issuer)) return true;
  }
  return false;
}

// The reasons for which the certificate looks to the point of this name.
Reasons reasons_at(const der::Element& name, const Summary& certificate) {
  // RFC 5280, 6.3.3: its issuer's name is a point of every certificate.
  if (names_point({directory_name, certificate.issuer()}, name, certificate.issuer())) {
    return all_reasons;
  }
  Reasons reasons = 0;
  for (Reader points{certificate.crl_distribution_points()}; !points.empty();) {
    const DistributionPoint point = read_distribution_point(points);
    if (points.status() == Status::ok && !point.is_indirect &&
        same_point(point.name, name, certificate.issuer())) {
      reasons |= point.reasons;
    }
  }
  return reasons;
}

}  // namespace

// RFC 5280, 5.2.5.
Result<Reasons> reasons_covered(const Crl& crl, const Summary& certificate) {
  Reader fields{crl.scope};
  const der::Element name = read_point_name(fields);
  const bool only_leaves = read_tagged_flag(fields, 1);
  const bool only_cas = read_tagged_flag(fields, 2);
  const Reasons reasons = read_reasons(fields, 3);
  read_tagged_flag(fields, 4);  // An indirect list is a direct one until an entry names another CA.
  const bool only_attributes = read_tagged_flag(fields, 5);
  if (fields.finish() != Status::ok) return Status::crl_malformed;

  if (only_attributes || (certificate.facts().is_ca ? only_leaves : only_cas)) return Reasons{0};
  if (name.tag == der::Tag::none) return reasons;
  return static_cast<Reasons>(reasons & reasons_at(name, certificate));
}

bool points_to_indirect_crl(const Summary& certificate) {
  for (Reader points{certificate.crl_distribution_points()}; !points.empty();) {
    if (read_distribution_point(points).is_indirect) return true;
  }
  return false;
}

}  // namespace ferrule::pki::detail
