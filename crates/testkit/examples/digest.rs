//! `tokdraw verify --backend cpu --rows N` with no wgpu in the build, for quick cross-compiling.

use std::error::Error;

use tokdraw_testkit::block_on;
use tokdraw_testkit::run::CPU;
use tokdraw_testkit::verify::Verification;

fn main() -> Result<(), Box<dyn Error>> {
    let rows = std::env::args().nth(1).ok_or("give the number of rows")?.parse()?;
    let mut check = Verification::new(rows, 0, None);
    while !check.is_done() {
        if let Some(difference) = block_on(check.advance(&CPU))?.first() {
            return Err(format!("mismatch on {}", difference.request.to_line()).into());
        }
    }
    println!(r#"{{"digest":"{}","adapter":"{}"}}"#, check.digest(), std::env::consts::ARCH);
    Ok(())
}
