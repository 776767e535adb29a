// A Cortex-M4 bootloader. It starts the image in its slot only if that is signed with the maker's
// key. It uses no heap, no static RAM, no entropy and no start-up code.
#include <ferrule/crypto/ecdsa.hpp>

using namespace ferrule;

// From bootloader.ld.
extern "C" const std::uint8_t slot_start[], slot_end[], stack_top[];

// Where it stops if it has nothing to start. A product would wait for an update here.
extern "C" [[noreturn, gnu::noinline]] void halt(Status reason) {
  for (;;) asm volatile("wfi" ::"r"(reason));  // For a debugger to see.
}

namespace {

// A slot holds what sign.sh writes. The header's size keeps the image's vector table aligned.
//
//   508 bytes  An ECDSA signature of all that follows, in DER, padded with FF
//     4 bytes  The image's size, little-endian
//              The image
constexpr std::size_t signature_room = 508, header_size = 512, vectors_size = 8;

constexpr std::uint8_t public_key[P256::public_key_size]{
#include "public_key.inc"
};

[[gnu::noinline]] Status check(Bytes slot) {
  const Result<Bytes> der = ecdsa_strip_der_padding(slot.first(signature_room));
  FERRULE_TRY(der.status());
  std::uint8_t signature[P256::signature_size];
  FERRULE_TRY(ecdsa_signature_from_der(der.value(), signature));

  std::size_t size = 0;
  for (std::size_t at = header_size; at > signature_room; --at) size = size << 8 | slot[at - 1];
  if (size < vectors_size || size > slot.size() - header_size) return Status::wrong_input_size;

  // For flash that is not mapped into memory, give a Hash the pieces as they are read.
  std::uint8_t digest[32];
  FERRULE_TRY(hash(sha256, slot.first(header_size + size).subspan(signature_room), digest));
  return ecdsa_verify(EcPublicKey<P256>{public_key}, digest, signature);
}

// Does what a reset would do if these were the first vectors in flash.
[[noreturn]] void start(const std::uint8_t* vectors) {
  constexpr std::uintptr_t vtor = 0xe000ed08;
  *reinterpret_cast<const void* volatile*>(vtor) = vectors;
  asm volatile("dsb; ldrd r0, r1, [%0]; mov sp, r0; bx r1" ::"r"(vectors) : "r0", "r1", "memory");
  __builtin_unreachable();
}

[[noreturn]] void on_fault() {
  for (;;) asm volatile("wfi");
}

}  // namespace

extern "C" [[noreturn]] void on_reset() {
  constexpr std::uintptr_t cpacr = 0xe000ed88;
  *reinterpret_cast<volatile std::uint32_t*>(cpacr) = 0xfU << 20;  // The compiler may use the FPU.
  asm volatile("dsb; isb" ::: "memory");

  const Status status = check({slot_start, slot_end});
  if (status != Status::ok) halt(status);
  start(slot_start + header_size);
}

struct Vectors {
  const void* stack;
  void (*reset)(), (*non_maskable_interrupt)(), (*hard_fault)();
};
[[gnu::used, gnu::section(".vectors")]] const Vectors vectors{stack_top, on_reset, on_fault,
                                                              on_fault};
