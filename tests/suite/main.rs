//! The integration tests. They share one binary, and so one device and its compiled kernels.

mod cases;
mod command_line;
mod cpu;
mod edges;
mod explain;
mod files;
mod golden;
mod grammar;
mod json;
mod layout;
mod limits;
mod model;
mod settings;
mod snapshots;
mod statistics;
mod streams;
mod text;
mod verify;

/// The GPU tests, once for each enabled version of wgpu.
macro_rules! gpu_tests {
    ($feature:literal, $version:ident) => {
        #[cfg(feature = $feature)]
        #[path = "gpu"]
        #[allow(clippy::duplicate_mod)]
        mod $version {
            use tokdraw::devtools::$version as tools;
            use tokdraw::$version as api;

            mod buffers;
            mod counts;
            mod flight;
            mod independence;
            mod loss;
            mod ngrams;
            mod pages;
            mod programs;
            mod receipts;
            mod refusals;
            mod serving;
            mod shadow;
            mod shortcuts;
            mod speculation;
            pub mod support;
            mod trees;
            mod warming;
        }
    };
}

gpu_tests!("wgpu-29", v29);
gpu_tests!("wgpu-30", v30);
gpu_tests!("wgpu-31", v31);

fn project_file(path: &str) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}
