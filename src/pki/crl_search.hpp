// Looks for one certificate in the CRLs that one key has signed.
#pragma once

#include <optional>

#include "pki/crl_scope.hpp"
#include "pki/path.hpp"

namespace ferrule::pki::detail {

// What the lists have said of a certificate so far.
struct CrlFindings {
  Reasons cleared = 0;         // It is not revoked for any of these.
  bool met_unusable = false;   // A list that covers it was stale, say.
  bool met_other_key = false;  // Or was not signed by the key that was tried.
};

class CrlSearch {
 public:
  // `fault` says why a list was unusable, unless it holds a better reason already.
  CrlSearch(Path& path, Task& task, const Summary& subject, const Summary& signer,
            CrlFindings& findings, Failure& fault);

  // Does a bounded share of the work. If that starts the task, the next step is to be given its
  // result. Status::ok when every list has been read; a failure is in `fault` too.
  Status step(Status signature);

 private:
  enum class Stage : std::uint8_t { choosing, hashing, verifying, reading };

  Status choose_list();
  Status check_usable(Failure& fault);
  Status hash_piece();
  Status start_signature(Bytes digest);
  Status finish_signature(Status result);
  Status read_entries();

  Seal seal() const;
  Failure about_list(Status status) const;
  Status pass_over(const Failure& fault);
  Status stop(const Failure& fault);
  Status stop_at_malformed();
  Status stop_at_extension(Bytes identifier);

  Path& path_;
  Task& task_;
  Summary subject_;
  Summary signer_;
  CrlFindings& findings_;
  Failure& fault_;

  Stage stage_ = Stage::choosing;
  bool met_hold_ = false;
  Reasons reasons_ = 0;
  std::uint32_t offset_ = 0;  // Of `crl_` among the lists.
  std::uint32_t next_offset_ = 0;
  Crl crl_;
  Bytes unread_;  // Of the signed part, and then of the entries.
  std::optional<Hash> hash_;
  std::array<std::uint8_t, max_digest_size> digest_{};
};

}  // namespace ferrule::pki::detail
