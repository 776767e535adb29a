// Takes one certificate into a verifier, in steps whose time does not grow with its size.
#pragma once

#include "ferrule/pki/chain_verifier.hpp"
#include "pki/summary.hpp"

namespace ferrule::pki::detail {

class Intake {
 public:
  Intake(ChainVerifier& verifier, Bytes der, std::uint16_t position);

  // A failure has ended the verification.
  Status poll(WorkBudget& budget);

 private:
  enum class Stage : std::uint8_t {
    comparing_with_anchors,
    parsing,
    reading_names,
    judging,
    remembering,
    judging_as_crl_signer,
    hashing,
    summarising,
    comparing_with_kept,
    storing,
  };

  Status step(WorkBudget& budget);
  Status compare_with_anchors();
  Status parse();
  Status read_names();
  Status judge_leaf();
  Status judge_extra();
  Status refuse(Status status);
  Status begin_remembering(const Failure& fault);
  Status remember();
  Status judge_as_crl_signer();
  Status begin_hashing();
  Status hash_some(WorkBudget& budget);
  Status summarise();
  Status compare_with_kept();
  Status find_room();
  Status store_some();

  Bytes kept_summaries() const { return verifier_.workspace_.first(verifier_.used_); }
  Summary next_kept();
  bool is_leaf() const { return position_ == 0; }
  Status go_to(Stage stage, Bytes unread = {});

  ChainVerifier& verifier_;
  std::uint16_t position_;
  Stage stage_;
  bool name_matches_ = false;
  bool may_issue_ = false;
  std::size_t count_ = 0;  // Of alternative names, and later of bytes moved.
  Bytes unread_;           // What the stage has yet to go through.
  Bytes digest_;
  Certificate certificate_;
  // Each serves its own stages. The hash is of public bytes, so it needs no wiping. A std::variant
  // would link abort().
  union Work {
    Work() : summary{} {}
    ~Work() {}  // NOLINT(modernize-use-equals-default): that would delete it.
    Failure fault;
    Hash hash;
    Summary summary;
  } work_;
  std::array<std::uint8_t, max_digest_size> digest_bytes_{};
};

}  // namespace ferrule::pki::detail
