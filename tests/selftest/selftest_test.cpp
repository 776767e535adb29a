#include "ferrule/selftest/selftest.hpp"

#include "selftest/faulty_board.hpp"
#include "support/testing.hpp"

using namespace ferrule;
using Fault = FaultyDevice::Fault;

namespace {

void check_all(Fault fault, Route route, Status expected) {
  FaultyDevice::fault = fault;
  REQUIRE_FALSE(selftest::all().empty());
  for (const selftest::Test& test : selftest::all()) {
    INFO(std::string{test.name});
    CHECK(test.run(route) == expected);
  }
}

}  // namespace

TEST_CASE("Every self-test passes on a sound device") {
  check_all(Fault::none, Route::prefer_hardware(), Status::ok);
}

TEST_CASE("Every self-test notices one wrong bit") {
  check_all(Fault::flips_a_bit, Route::prefer_hardware(), Status::self_test_failed);
}

TEST_CASE("Every self-test keeps to its route") {
  check_all(Fault::flips_a_bit, Route::software_only(), Status::ok);
}

TEST_CASE("Every self-test reports a stalled engine as a timeout") {
  check_all(Fault::stalls, Route::prefer_hardware(), Status::engine_timeout);
}

TEST_CASE("The self-tests notice a device whose verdict is stuck") {
  for (const Fault fault : {Fault::accepts_all, Fault::refuses_all}) {
    FaultyDevice::fault = fault;
    for (const auto test :
         {selftest::chacha20_poly1305, selftest::ecdsa_p256, selftest::ecdh_p256}) {
      CHECK(test(Route::prefer_hardware()) == Status::self_test_failed);
    }
  }
}
