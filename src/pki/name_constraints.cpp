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

// Holds one name against one CA's constraints, a subtree at a time.
class NameTrial {
 public:
  NameTrial(Bytes constraints, const der::Element& name) : name_{name} {
    Reader reader{constraints};
    {
      der::Nested fields{reader};
      permitted_ = Reader{subtrees_in(fields, der::constructed(0))};
      excluded_ = Reader{subtrees_in(fields, der::constructed(1))};
    }
    if (reader.finish() != Status::ok) permitted_.fail(reader.finish());
  }

  const der::Element& name() const { return name_; }

  // Status::pending until the verdict.
  Status step() {
    if (!permitted_.empty()) {
      const std::optional<Placing> placing = place_in_next(permitted_);
      is_confined_ = is_confined_ || placing;
      is_permitted_ = is_permitted_ || placing == Placing::inside;
      return Status::pending;
    }
    if (!excluded_.empty()) {
      const std::optional<Placing> placing = place_in_next(excluded_);
      is_excluded_ = is_excluded_ || (placing && placing != Placing::outside);
      return Status::pending;
    }
    if (permitted_.status() != Status::ok || excluded_.status() != Status::ok) {
      return Status::certificate_malformed;
    }
    if (is_unsupported_) return Status::unsupported_name_form;
    if (is_excluded_) return Status::name_excluded;
    return is_confined_ && !is_permitted_ ? Status::name_not_permitted : Status::ok;
  }

 private:
  static Bytes subtrees_in(Reader& fields, der::Tag list) {
    return der::next_is(fields, list) ? der::element(fields).content : Bytes{};
  }

  // Nothing if the subtree is of another form.
  std::optional<Placing> place_in_next(Reader& subtrees) {
    constexpr unsigned tag_number = 0x1f;
    der::Nested subtree{subtrees};
    const der::Element base = der::element(subtree);
    const bool has_distances = !subtree.rest().empty();  // RFC 5280 forbids minimum and maximum.
    if (((static_cast<unsigned>(base.tag) ^ static_cast<unsigned>(name_.tag)) & tag_number) != 0) {
      return std::nullopt;
    }
    const Placing placing = has_distances ? Placing::unsupported : place_in_subtree(name_, base);
    if (placing == Placing::unsupported) is_unsupported_ = true;
    return placing;
  }

  der::Element name_;
  Reader permitted_;
  Reader excluded_;
  bool is_confined_ = false;
  bool is_permitted_ = false;
  bool is_excluded_ = false;
  bool is_unsupported_ = false;
};

class NameConstraintsCheck {
 public:
  explicit NameConstraintsCheck(ChainVerifier& verifier) : path_{verifier} {}

  Status step() {
    if (!trial_) return begin_trial();
    // A comparison's time goes with the size of the name.
    const std::size_t weight = least_weight + trial_->name().content.size();
    Status status = Status::pending;
    for (std::size_t done = 0; done < weight_per_step && status == Status::pending;
         done += weight) {
      comparisons_ += static_cast<std::uint32_t>(weight / least_weight);
      if (comparisons_ > max_comparisons) return path_.refuse({Status::chain_too_complex});
      status = trial_->step();
    }
    if (status == Status::ok) trial_.reset();
    return status == Status::ok || status == Status::pending ? Status::pending : refuse(status);
  }

 private:
  static constexpr std::size_t least_weight = 64, weight_per_step = 640;
  // Names and subtrees multiply, so that two certificates could take minutes. A long name
  // counts as several.
  static constexpr std::uint32_t max_comparisons = 1U << 18;

  Status begin_trial() {
    const der::Element name = names_.next();
    if (name.tag == der::Tag::none) return next_pair() ? Status::pending : Status::ok;
    trial_.emplace(path_[ca_].name_constraints(), name);
    return Status::pending;
  }

  Status refuse(Status status) {
    const Summary ca = path_[ca_];
    const der::Element& name = trial_->name();
    Failure fault{status, path_[below_].facts().position};
    if (fault.status == Status::certificate_malformed) fault.position = ca.facts().position;
    set_name(fault.expected, ca.subject());
    if (name.tag == directory_name) {
      set_name(fault.found, name.content);
    } else {
      add_general_name(*ValueText{fault.found}, name);
    }
    return path_.refuse(fault);
  }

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
  std::uint32_t comparisons_ = 0;
  AllNames names_;
  std::optional<NameTrial> trial_;
};
static_assert(Task::workspace_for<Stepped<NameConstraintsCheck>> <=
              name_constraints.workspace_size);

}  // namespace

Status start_name_constraints(Task& task, ChainVerifier& verifier) {
  return task.start<Stepped<NameConstraintsCheck>>(verifier);
}

}  // namespace ferrule::pki::detail
