//! A request line is refused, or runs alike on both CPU samplers and from the line that it writes.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tokdraw::Dtype;
use tokdraw_cli::files::records::Records;
use tokdraw_testkit::parse::parse_request;
use tokdraw_testkit::rounded;
use tokdraw_testkit::run::{CPU, REFERENCE, run};
use tokdraw_testkit::{block_on, real_rows};

fuzz_target!(|bytes: &[u8]| {
    let mut load = rounded(Dtype::F32, 100, &real_rows::row(0)[..800]);
    let text = Records::new(bytes).last().and_then(|record| record.ok()?.text.ok());
    let Ok(mut request) = parse_request(&text.unwrap_or_default(), &mut load) else { return };
    request.left = None;
    request.params = request.params.seed(1);
    let again = parse_request(&request.to_line(), &mut load).unwrap();
    if request.steps <= 40 {
        let expected = block_on(run(&REFERENCE, &[request], 0, &drop)).unwrap();
        assert_eq!(block_on(run(&CPU, &[again], 0, &drop)).unwrap(), expected);
    }
});
