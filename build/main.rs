//! Links each variant of each kernel from `shaders/` into plain WGSL.

#[cfg(feature = "gpu")]
extern crate alloc;

#[cfg(feature = "gpu")]
mod abi_module;
#[cfg(feature = "gpu")]
mod link;

// The parts of the library that the shaders share, under the paths that they have there.
#[cfg(feature = "gpu")]
#[allow(dead_code, unused_imports)]
#[path = "../src"]
mod library {
    pub mod api {
        pub mod limits;
        pub mod status;
    }
    pub mod gpu {
        pub mod abi;
    }
    pub mod math;
}

#[cfg(feature = "gpu")]
use library::{api, math};

fn main() {
    println!("cargo::rerun-if-changed=shaders");
    #[cfg(feature = "gpu")]
    link::write_kernels();
}
