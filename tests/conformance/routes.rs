//! The ways from a program to a real compiler.

use std::fmt;

use bcshift::Release;

use crate::common::{options, release};
use crate::llvm::{Llvm, Result};

/// The releases that a program is converted to, one after the other, and the LLVM that then compiles it.
#[derive(Clone, Copy)]
pub struct Route {
    targets: &'static [&'static str],
    compiler: &'static str,
}

/// LLVM 3.8 reads what is written for 3.2. No installed release reads 2.9, so that comes back through bcshift.
pub const ROUTES: [Route; 7] = [
    Route { targets: &["2.9", "22"], compiler: "22" },
    Route { targets: &["3.2"], compiler: "3.8" },
    Route { targets: &["3.8"], compiler: "3.8" },
    Route { targets: &["7"], compiler: "7" },
    Route { targets: &["14"], compiler: "14" },
    Route { targets: &["18"], compiler: "18" },
    Route { targets: &["22"], compiler: "22" },
];

impl Route {
    pub fn target(self) -> Release {
        release(self.targets[0])
    }

    pub fn compiler(self) -> Release {
        release(self.compiler)
    }

    pub fn run(self, bitcode: &[u8], input: &[u8]) -> Result<Vec<u8>> {
        let mut bitcode = bitcode.to_vec();
        for target in self.targets {
            bitcode = bcshift::convert(&bitcode, &options(target)).map_err(|error| error.to_string())?.bytes;
        }
        Llvm::installed(self.compiler).run(&bitcode, input)
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "to {}", self.targets.join(" to "))
    }
}

#[track_caller]
pub fn assert_prints(bitcode: &[u8], expected: &[u8]) {
    assert!(!expected.is_empty());
    let failure = |route: &Route| match route.run(bitcode, &[]) {
        Ok(output) if output == expected => None,
        Ok(output) => Some(format!("{route}: printed {}", output.escape_ascii())),
        Err(message) => Some(format!("{route}: {message}")),
    };
    let failures: Vec<_> = ROUTES.iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "expected {}\n{}", expected.escape_ascii(), failures.join("\n"));
}
