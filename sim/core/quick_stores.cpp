// Around every store to RAM, Unicorn 2.0 allocates a tree of page locks and frees it again, which
// is most of a simulation's time. The locks are QEMU's, for cores that run in threads of their own,
// and later releases of Unicorn leave them out. The dynamic linker prefers these definitions.
extern "C" {

void* page_collection_lock_arm() { return nullptr; }
void page_collection_unlock_arm() {}

void* page_collection_lock_riscv32() { return nullptr; }
void page_collection_unlock_riscv32() {}

}  // extern "C"
