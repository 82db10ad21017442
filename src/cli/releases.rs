//! `bcshift releases`.

use std::io::{self, Write};

use anyhow::Result;

use super::SUCCESS;
use crate::Release;
use crate::version::Feature;

const PROFILES: [(&str, &str); 8] = [
    ("nvvm-VERSION", "libNVVM of a CUDA toolkit from 9.0 on, such as nvvm-12.9; --arch names the GPU"),
    ("spir-1.2", "OpenCL drivers with cl_khr_spir"),
    ("spir-1.2-khronos", "The same, for drivers that mangle pointers as Khronos's own compiler did"),
    ("metal", "A module of AIR, for Apple's linker; metal-macos14 names the oldest macOS"),
    ("metallib", "A library for Metal's loader; metallib-macos14 names the oldest macOS"),
    ("dxil", "Direct3D 12's drivers; --container-from names the shader whose container it gets"),
    ("qir-1", "Quantum toolchains that expect %Qubit* and %Result*"),
    ("renderscript-API", "Android RenderScript at an API level from 11 on, in Android's wrapper"),
];

/// List what --to accepts
#[derive(clap::Args)]
pub struct Arguments {}

impl Arguments {
    pub fn run(self) -> Result<u8> {
        let mut out = io::stdout().lock();
        writeln!(out, "Release  Pointers         Debug info")?;
        for release in Release::all() {
            let pointers = match (release.has(Feature::TypedPointers), release.has(Feature::OpaquePointers)) {
                (true, true) => "typed or opaque",
                (true, false) => "typed",
                (false, _) => "opaque",
            };
            let debug_info = match (release.has(Feature::DebugNodes), release.has(Feature::DebugRecords)) {
                (false, _) => "tuples",
                (true, false) => "nodes and calls",
                (true, true) => "nodes and records",
            };
            writeln!(out, "{release:<9}{pointers:<17}{debug_info}")?;
        }
        writeln!(out, "\n{:<18}Consumer", "Profile")?;
        PROFILES.iter().try_for_each(|(name, consumer)| writeln!(out, "{name:<18}{consumer}"))?;
        Ok(SUCCESS)
    }
}
