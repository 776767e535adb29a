// The verifier's and the file reader's modelled cycles, at the usual size and at ten times that.
#include "support/growth.hpp"

#include "pki/cycles/on_cortex_m4.hpp"

using namespace ferrule;
using namespace ferrule::test;

namespace {

struct Growing : OnCortexM4 {
  Growing() : OnCortexM4{Watch::nothing} {}

  std::uint64_t cycles_to_verify(const std::vector<TestCertificate>& chain) {
    REQUIRE_OK(verify(chain));
    return total;
  }

  std::uint64_t cycles_to_read(const std::string& part, int count, Status expected) {
    std::string file;
    for (int i = 0; i < count; ++i) file += part;
    rig.reset();
    const Range place = rig.put(bytes_of(file));
    const Call call = rig.call("read_file", {place, place.size});
    REQUIRE(static_cast<Status>(call.result) == expected);
    return call.cycles;
  }

  const TestCertificate middle = ca("/CN=Middle").signed_by(root);
  const TestCertificate server = leaf("DNS:example.com").signed_by(middle);
};

}  // namespace

TEST_CASE("Work that is partly quadratic is not taken for linear") {
  const auto cost_of = [](int items) {
    const auto count = static_cast<std::uint64_t>(items);
    return count * (count + 3000);
  };
  CHECK_FALSE(Growth{100, cost_of}.is_linear());
  CHECK_FALSE(Growth{1000, cost_of}.is_nearly_linear());
}

TEST_CASE_FIXTURE(Growing, "Work grows in line with the anchors, and with a list's entries") {
  const TestCertificate filler = ca("/CN=Another Root").self_signed();
  CHECK(measure_growth("anchor", 100, [&](int count) {
          anchors.clear();
          for (int i = 1; i < count; ++i)
            anchors.insert(anchors.end(), filler.der.begin(), filler.der.end());
          anchors.insert(anchors.end(), root.der.begin(), root.der.end());
          return cycles_to_verify({server, middle});
        }).is_linear());
  anchors = root.der;
  CHECK(measure_growth("CRL entry", 1000, [&](int count) {
          lists = CrlDraft{.other_entries = static_cast<std::size_t>(count)}.signed_by(middle);
          return cycles_to_verify({server, middle});
        }).is_linear());
  const Buffer list = CrlDraft{}.signed_by(filler);
  CHECK(measure_growth("CRL of another CA", 10, [&](int count) {
          lists.clear();
          for (int i = 0; i < count; ++i) lists.insert(lists.end(), list.begin(), list.end());
          return cycles_to_verify({server, middle});
        }).is_linear());
}

TEST_CASE_FIXTURE(Growing, "Work grows in line with names, with constraints, and with the chain") {
  const auto confined_to = [&](int count) {
    const std::string others = list_of(count, "permitted;DNS:zone-", ".example.org,");
    return ca("/CN=Confined").with("nameConstraints", others + "permitted;DNS:com").signed_by(root);
  };
  CHECK(measure_growth("name", 100, [&](int count) {
          const TestCertificate issuer = confined_to(1);
          const std::string others = list_of(count, "DNS:host-", ".example.com,");
          return cycles_to_verify({leaf(others + "DNS:example.com").signed_by(issuer), issuer});
        }).is_linear());
  CHECK(measure_growth("name constraint", 100, [&](int count) {
          const TestCertificate issuer = confined_to(count);
          return cycles_to_verify({leaf("DNS:example.com").signed_by(issuer), issuer});
        }).is_linear());
  CHECK(measure_growth("certificate in a chain", 4, [&](int count) {
          std::vector chain{server};
          for (int i = 0; i < count; ++i) chain.push_back(ca("/CN=Extra").signed_by(root));
          chain.push_back(middle);
          return cycles_to_verify(chain);
        }).is_nearly_linear());
}

TEST_CASE_FIXTURE(Growing, "Work grows in line with a file, also one of dashes and scraps of DER") {
  CHECK(measure_growth("certificate in PEM", 10, [&](int count) {
          return cycles_to_read(middle.pem(), count, Status::ok);
        }).is_linear());
  CHECK(measure_growth("scrap", 100, [&](int count) {
          return cycles_to_read("x0\x81x0x-----", count, Status::no_certificate);
        }).is_linear());
}
