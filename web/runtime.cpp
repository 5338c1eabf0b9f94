// What Luau needs in a browser and Debian's libraries for WASI do not have.
//
// Those are built without exceptions, which Luau raises its errors with. So the first half is the part of the Itanium C++
// ABI that it uses: one thread, throwing an object, and catching it by a reference to its class or a base of that.

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <typeinfo>

namespace {

// libc++abi's type descriptions have this shape, and already know which class derives from which.
struct Type : std::type_info {
    virtual void unused_first() const;
    virtual void unused_second() const;
    virtual bool can_catch(const Type* thrown, void*& object) const = 0;
};

// It lies just before the object that was thrown.
struct alignas(16) Exception {
    const Type* type;
    void* (*destructor)(void*);
    // The object as the class that catches it.
    void* caught_as;
    Exception* outer;

    void* object() { return this + 1; }
    static Exception* of(void* object) { return static_cast<Exception*>(object) - 1; }
};

Exception* innermost_caught = nullptr;

// Reads the table in which the compiler lists what each of a function's `catch` clauses takes.
struct TableReader {
    const uint8_t* at;

    int32_t number(bool is_signed) {
        uint32_t value = 0, bits = 0;
        uint8_t byte = 0x80;
        for (; byte & 0x80; bits += 7) {
            byte = *at++;
            value |= uint32_t(byte & 0x7f) << bits;
        }
        return is_signed && bits < 32 && (byte & 0x40) ? value | ~0u << bits : value;
    }
};

// The number of the clause that takes an exception at one of a function's landing pads, or 0 if none does.
int32_t clause_for(Exception& exception, const uint8_t* table, uintptr_t landing_pad) {
    const uint8_t OMITTED = 0xff;
    TableReader reader{table + 1};
    const uint8_t* types_end = nullptr;
    if (*reader.at++ != OMITTED) {
        int32_t distance = reader.number(false);
        types_end = reader.at + distance;
    }
    reader.at++;
    int32_t pads_length = reader.number(false), first_action = 0;
    const uint8_t* actions = reader.at + pads_length;
    for (uintptr_t pad = 0; pad <= landing_pad; pad++) {
        reader.number(false);
        first_action = reader.number(false);
    }
    for (const uint8_t* action = first_action ? actions + first_action - 1 : nullptr; action;) {
        reader.at = action;
        int32_t clause = reader.number(true);
        if (clause > 0) {
            const Type* wanted;
            memcpy(&wanted, types_end - clause * sizeof wanted, sizeof wanted);
            exception.caught_as = exception.object();
            // `catch (...)` has no type.
            if (!wanted || wanted->can_catch(exception.type, exception.caught_as)) return clause;
        }
        const uint8_t* link = reader.at;
        int32_t distance = reader.number(true);
        action = distance ? link + distance : nullptr;
    }
    return 0;
}

} // namespace

extern "C" {

// A landing pad fills in the first two before it calls the personality, and reads the third afterwards.
struct {
    uintptr_t landing_pad;
    const uint8_t* table;
    uintptr_t clause;
} __wasm_lpad_context;

int _Unwind_CallPersonality(Exception* exception) {
    __wasm_lpad_context.clause = clause_for(*exception, __wasm_lpad_context.table, __wasm_lpad_context.landing_pad);
    return 0;
}

void* __cxa_allocate_exception(size_t size) noexcept {
    auto* exception = static_cast<Exception*>(malloc(sizeof(Exception) + size));
    if (!exception) abort();
    return exception->object();
}

void __cxa_free_exception(void* object) noexcept { free(Exception::of(object)); }

void __cxa_throw(void* object, std::type_info* type, void* (*destructor)(void*)) {
    *Exception::of(object) = {static_cast<const Type*>(type), destructor, object, nullptr};
    __builtin_wasm_throw(0, Exception::of(object));
}

void* __cxa_begin_catch(void* thrown) noexcept {
    auto* exception = static_cast<Exception*>(thrown);
    exception->outer = innermost_caught;
    innermost_caught = exception;
    return exception->caught_as;
}

void __cxa_end_catch() {
    Exception* exception = innermost_caught;
    innermost_caught = exception->outer;
    if (exception->destructor) exception->destructor(exception->object());
    free(exception);
}

// The second half answers the C library's system calls, so that a page need supply none. Only the clock works.

double trellis_seconds();

long long clock() { return trellis_seconds() * 1e9; }

#define SYSTEM_CALL(name) int32_t __imported_wasi_snapshot_preview1_##name
const int32_t NOT_SUPPORTED = 52;

SYSTEM_CALL(clock_time_get)(int32_t, int64_t, uint64_t* nanoseconds) { return *nanoseconds = clock(), 0; }
SYSTEM_CALL(environ_sizes_get)(int32_t* count, int32_t* bytes) { return *count = *bytes = 0; }
SYSTEM_CALL(environ_get)(int32_t, int32_t) { return 0; }
SYSTEM_CALL(fd_close)(int32_t) { return NOT_SUPPORTED; }
SYSTEM_CALL(fd_fdstat_get)(int32_t, int32_t) { return NOT_SUPPORTED; }
SYSTEM_CALL(fd_read)(int32_t, int32_t, int32_t, int32_t) { return NOT_SUPPORTED; }
SYSTEM_CALL(fd_seek)(int32_t, int64_t, int32_t, int32_t) { return NOT_SUPPORTED; }
SYSTEM_CALL(fd_write)(int32_t, int32_t, int32_t, int32_t) { return NOT_SUPPORTED; }
void __imported_wasi_snapshot_preview1_proc_exit(int32_t) { __builtin_trap(); }

} // extern "C"
