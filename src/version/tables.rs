//! The tables of versions/tables/. versions/build/tables.rs describes their format.

include!(concat!(env!("OUT_DIR"), "/tables.rs"));
