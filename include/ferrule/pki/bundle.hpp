// Several certificates, or several CRLs: their DER encodings back to back, read where they lie.
#pragma once

#include "ferrule/base/bytes.hpp"

namespace ferrule::pki {

// A range of each certificate's DER. If the end is not a whole DER element, it comes as one last
// item, which Certificate::parse refuses.
class Bundle {
 public:
  class Iterator {
   public:
    constexpr explicit Iterator(Bytes rest) : rest_{rest} {}
    Bytes operator*() const;
    Iterator& operator++() {
      rest_ = rest_.subspan((**this).size());
      return *this;
    }
    constexpr bool operator==(const Iterator& other) const {
      return rest_.size() == other.rest_.size();
    }

   private:
    Bytes rest_;
  };

  constexpr Bundle() = default;
  constexpr explicit Bundle(Bytes der) : der_{der} {}

  constexpr Iterator begin() const { return Iterator{der_}; }
  constexpr Iterator end() const { return Iterator{Bytes{}}; }
  constexpr bool empty() const { return der_.empty(); }
  std::size_t count() const;
  // Empty if the bundle is.
  Bytes front() const { return *begin(); }

  constexpr Bytes der() const { return der_; }

 private:
  Bytes der_;
};

// The certificates that are trusted without proof. They cost no RAM however many they are, and one
// that cannot be read or used is passed over.
class TrustAnchors : public Bundle {
 public:
  constexpr explicit TrustAnchors(Bytes bundle) : Bundle{bundle} {}
  constexpr explicit TrustAnchors(Bundle bundle) : Bundle{bundle} {}
};

}  // namespace ferrule::pki
