//! The library for C and for Python: two thin layers, and what they share.

#[cfg(feature = "c")]
mod c;
#[cfg(feature = "python")]
mod python;
mod request;
