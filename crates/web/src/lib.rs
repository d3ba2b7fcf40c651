//! The WebAssembly of the npm package or, with the feature `page`, of the browser page.

#![cfg(target_family = "wasm")]

// It imports the package's own JavaScript, which the page's module does not have beside it.
#[cfg(not(feature = "page"))]
mod package;
#[cfg(feature = "page")]
mod page;
