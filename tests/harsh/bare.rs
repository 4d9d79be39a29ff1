//! The fixture in edition 2021, without `std` or `alloc`, and with the dependency renamed.

#![no_std]
#![forbid(unsafe_code)]

pub use renamed as library;

pub mod fixture;

#[cfg(all(feature = "panic-handler", panic = "abort"))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
