// Holds every name of a path against the constraints of each CA above it (RFC 5280, 6.1.3 b, c).
#include "pki/failure_text.hpp"
#include "pki/names.hpp"
#include "pki/oid.hpp"
#include "pki/path.hpp"
#include "pki/subtrees.hpp"
#include "pki/text_parts.hpp"

namespace ferrule::pki::detail {
namespace {

// A certificate's names as GeneralNames: its subject, any mail addresses in that, and the rest.
class AllNames {
 public:
  AllNames() = default;
  explicit AllNames(const Summary& certificate)
      : subject_{certificate.subject()}, attributes_{subject_}, others_{certificate.alt_names()} {}

  // Without a tag after the last.
  der::Element next() {
    for (Attribute attribute; !(attribute = attributes_.next()).type.empty();) {
      has_subject_ = true;
      if (same_bytes(attribute.type, oid::email_address)) {
        return {email_name, attribute.value.content};
      }
    }
    if (std::exchange(has_subject_, false)) return {directory_name, subject_};
    return others_.empty() ? der::Element{} : der::element(others_);
  }

 private:
  Bytes subject_;
  Attributes attributes_{Bytes{}};
  Reader others_;
  bool has_subject_ = false;
};

// Where a name lies among the subtrees of its form.
struct Placings {
  bool any = false;
  bool inside = false;
  bool doubtful = false;
  bool unsupported = false;
};

Placings place_among(Reader& constraints, der::Tag list, const der::Element& name) {
  constexpr unsigned tag_number = 0x1f;
  Placings found;
  if (!der::next_is(constraints, list)) return found;
  for (der::Nested subtrees{constraints, list}; !subtrees.empty();) {
    der::Nested subtree{subtrees};
    const der::Element base = der::element(subtree);
    const bool has_distances = !subtree.rest().empty();  // RFC 5280 forbids minimum and maximum.
    if (((static_cast<unsigned>(base.tag) ^ static_cast<unsigned>(name.tag)) & tag_number) != 0) {
      continue;
    }
    found.any = true;
    switch (has_distances ? Placing::unsupported : place_in_subtree(name, base)) {
      case Placing::inside: found.inside = true; break;
      case Placing::doubtful: found.doubtful = true; break;
      case Placing::unsupported: found.unsupported = true; break;
      case Placing::outside: break;
    }
  }
  return found;
}

Status hold_against(Bytes constraints, const der::Element& name) {
  Reader reader{constraints};
  Placings permitted;
  Placings excluded;
  {
    der::Nested fields{reader};
    permitted = place_among(fields, der::constructed(0), name);
    excluded = place_among(fields, der::constructed(1), name);
  }
  if (reader.finish() != Status::ok) return Status::certificate_malformed;
  if (permitted.unsupported || excluded.unsupported) return Status::unsupported_name_form;
  if (excluded.inside || excluded.doubtful) return Status::name_excluded;
  return permitted.any && !permitted.inside ? Status::name_not_permitted : Status::ok;
}

// Each step holds one name against one CA.
class NameConstraintsCheck {
 public:
  explicit NameConstraintsCheck(ChainVerifier& verifier) : path_{verifier} {}

  Status step() {
    der::Element name;
    while ((name = names_.next()).tag == der::Tag::none) {
      if (!next_pair()) return Status::ok;
    }
    const Summary ca = path_[ca_];
    Failure fault{hold_against(ca.name_constraints(), name), path_[below_].facts().position};
    if (fault.status == Status::ok) return Status::pending;

    if (fault.status == Status::certificate_malformed) fault.position = ca.facts().position;
    set_name(fault.expected, ca.subject());
    if (name.tag == directory_name) {
      set_name(fault.found, name.content);
    } else {
      add_general_name(*ValueText{fault.found}, name);
    }
    return path_.refuse(fault);
  }

 private:
  // Goes on to the next certificate below a CA that has constraints.
  bool next_pair() {
    while (below_ == 0) {
      if (++ca_ == path_.size()) return false;
      if (!path_[ca_].name_constraints().empty()) below_ = ca_;
    }
    const Summary certificate = path_[--below_];
    // A CA that changes its key keeps its name, which its own constraints need not permit.
    if (below_ == 0 || !certificate.facts().is_self_issued) names_ = AllNames{certificate};
    return true;
  }

  Path path_;
  std::uint8_t ca_ = 0;
  std::uint8_t below_ = 0;
  AllNames names_;
};
static_assert(Task::workspace_for<Stepped<NameConstraintsCheck>> <=
              name_constraints.workspace_size);

}  // namespace

Status start_name_constraints(Task& task, ChainVerifier& verifier) {
  return task.start<Stepped<NameConstraintsCheck>>(verifier);
}

}  // namespace ferrule::pki::detail
