;; The arithmetic of `net.ts`. A row has 64 units: 256 bytes as floats, and 128 bytes or eight vectors once rounded.
(module
  (import "host" "memory" (memory 1))
  ;; Of a position.
  (import "host" "width" (global $width i32))
  ;; The address of a row of zeros, of the hidden sums, of a row of floats to work in, and of each variable's last value
  ;; and row.
  (import "host" "zeros" (global $zeros i32))
  (import "host" "sums" (global $sums i32))
  (import "host" "spare" (global $spare i32))
  (import "host" "values" (global $values i32))
  (import "host" "picked" (global $picked i32))

  ;; The worth of each of some positions, as a 64-bit float. Endings are passed over. One position differs from the last
  ;; in few variables, so only their rows are exchanged in the sums.
  ;; `$net` has four words: the address of the outputs, what 1 stands for in a sum and in an output, and the way from a
  ;; row to its gradient. Then each variable has four: its least value, its steps less 1, a shift, and its first row.
  ;; The outputs are two rows for each cut: the weights, and the bias.
  (func $weigh (export "weigh")
    (param $net i32) (param $position i32) (param $count i32) (param $stride i32) (param $worths i32)
    (local $at i32) (local $first i32) (local $changed i32) (local $word i32) (local $range i32) (local $step i32) (local $most i32)
    (local $new i32) (local $old i32) (local $vector v128) (local $total v128) (local $zero v128) (local $z f32)
    (local $s0 v128) (local $s1 v128) (local $s2 v128) (local $s3 v128) (local $s4 v128) (local $s5 v128) (local $s6 v128) (local $s7 v128)
    (local $values i32) (local $picked i32) (local $width i32) (local $perSquare f32)
    (local.set $values (global.get $values))
    (local.set $picked (global.get $picked))
    (local.set $width (global.get $width))
    (local.set $perSquare
      (f32.mul (f32.const 32768) (f32.mul (f32.load offset=4 (local.get $net)) (f32.load offset=4 (local.get $net)))))
    (loop $clear
      (v128.store (i32.add (local.get $values) (local.get $at)) (i32x4.splat (i32.const 0x80000000)))
      (v128.store (i32.add (local.get $picked) (local.get $at)) (i32x4.splat (global.get $zeros)))
      (br_if $clear (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 16))) (local.get $width))))
    (loop $positions
      (if (i32.ge_s (i32.load (local.get $position)) (i32.const 0)) (then
        (local.set $at (i32.const 0))
        (loop $groups
          ;; A bit for each of up to 32 variables. One loop over those is mispredicted less often than one for each vector.
          (local.set $first (local.get $at))
          (local.set $step (i32.const 0))
          (loop $vectors
            (local.set $vector (v128.load (i32.add (local.get $position) (local.get $at))))
            (local.set $word (i32.add (local.get $values) (local.get $at)))
            (local.set $changed (i32.or (local.get $changed)
              (i32.shl (i32x4.bitmask (i32x4.ne (local.get $vector) (v128.load (local.get $word)))) (local.get $step))))
            (v128.store (local.get $word) (local.get $vector))
            (br_if $vectors (i32.and
              (i32.lt_u (local.tee $step (i32.add (local.get $step) (i32.const 4))) (i32.const 32))
              (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 16))) (local.get $width)))))
          (if (local.get $changed) (then
            (loop $variables
              (local.set $word (i32.add (local.get $first) (i32.shl (i32.ctz (local.get $changed)) (i32.const 2))))
              (local.set $range (i32.add (local.get $net) (i32.shl (local.get $word) (i32.const 2))))
              (local.set $step (i32.shr_s
                (i32.sub (i32.load (i32.add (local.get $position) (local.get $word))) (i32.load offset=16 (local.get $range)))
                (i32.load offset=24 (local.get $range))))
              (local.set $most (i32.load offset=20 (local.get $range)))
              (local.set $step (select (local.get $most) (local.get $step) (i32.gt_s (local.get $step) (local.get $most))))
              (local.set $step (select (i32.const 0) (local.get $step) (i32.lt_s (local.get $step) (i32.const 0))))
              (local.set $new (i32.add (i32.load offset=28 (local.get $range)) (i32.shl (local.get $step) (i32.const 7))))
              (local.set $old (i32.load (local.tee $word (i32.add (local.get $picked) (local.get $word)))))
              (i32.store (local.get $word) (local.get $new))
              (local.set $s0 (i16x8.add (local.get $s0) (i16x8.sub (v128.load offset=0 (local.get $new)) (v128.load offset=0 (local.get $old)))))
              (local.set $s1 (i16x8.add (local.get $s1) (i16x8.sub (v128.load offset=16 (local.get $new)) (v128.load offset=16 (local.get $old)))))
              (local.set $s2 (i16x8.add (local.get $s2) (i16x8.sub (v128.load offset=32 (local.get $new)) (v128.load offset=32 (local.get $old)))))
              (local.set $s3 (i16x8.add (local.get $s3) (i16x8.sub (v128.load offset=48 (local.get $new)) (v128.load offset=48 (local.get $old)))))
              (local.set $s4 (i16x8.add (local.get $s4) (i16x8.sub (v128.load offset=64 (local.get $new)) (v128.load offset=64 (local.get $old)))))
              (local.set $s5 (i16x8.add (local.get $s5) (i16x8.sub (v128.load offset=80 (local.get $new)) (v128.load offset=80 (local.get $old)))))
              (local.set $s6 (i16x8.add (local.get $s6) (i16x8.sub (v128.load offset=96 (local.get $new)) (v128.load offset=96 (local.get $old)))))
              (local.set $s7 (i16x8.add (local.get $s7) (i16x8.sub (v128.load offset=112 (local.get $new)) (v128.load offset=112 (local.get $old)))))
              (br_if $variables
                (local.tee $changed (i32.and (local.get $changed) (i32.sub (local.get $changed) (i32.const 1))))))))
          (br_if $groups (i32.lt_u (local.get $at) (local.get $width))))

        (local.set $new (i32.add (i32.load (local.get $net)) (i32.shl (i32.load (local.get $position)) (i32.const 8))))
        (local.set $total (f32x4.convert_i32x4_s (i32x4.dot_i16x8_s
          (local.tee $vector (i16x8.max_s (local.get $s0) (local.get $zero)))
          (i16x8.q15mulr_sat_s (local.get $vector) (v128.load offset=0 (local.get $new))))))
        (local.set $total (f32x4.add (local.get $total) (f32x4.convert_i32x4_s (i32x4.dot_i16x8_s
          (local.tee $vector (i16x8.max_s (local.get $s1) (local.get $zero)))
          (i16x8.q15mulr_sat_s (local.get $vector) (v128.load offset=16 (local.get $new)))))))
        (local.set $total (f32x4.add (local.get $total) (f32x4.convert_i32x4_s (i32x4.dot_i16x8_s
          (local.tee $vector (i16x8.max_s (local.get $s2) (local.get $zero)))
          (i16x8.q15mulr_sat_s (local.get $vector) (v128.load offset=32 (local.get $new)))))))
        (local.set $total (f32x4.add (local.get $total) (f32x4.convert_i32x4_s (i32x4.dot_i16x8_s
          (local.tee $vector (i16x8.max_s (local.get $s3) (local.get $zero)))
          (i16x8.q15mulr_sat_s (local.get $vector) (v128.load offset=48 (local.get $new)))))))
        (local.set $total (f32x4.add (local.get $total) (f32x4.convert_i32x4_s (i32x4.dot_i16x8_s
          (local.tee $vector (i16x8.max_s (local.get $s4) (local.get $zero)))
          (i16x8.q15mulr_sat_s (local.get $vector) (v128.load offset=64 (local.get $new)))))))
        (local.set $total (f32x4.add (local.get $total) (f32x4.convert_i32x4_s (i32x4.dot_i16x8_s
          (local.tee $vector (i16x8.max_s (local.get $s5) (local.get $zero)))
          (i16x8.q15mulr_sat_s (local.get $vector) (v128.load offset=80 (local.get $new)))))))
        (local.set $total (f32x4.add (local.get $total) (f32x4.convert_i32x4_s (i32x4.dot_i16x8_s
          (local.tee $vector (i16x8.max_s (local.get $s6) (local.get $zero)))
          (i16x8.q15mulr_sat_s (local.get $vector) (v128.load offset=96 (local.get $new)))))))
        (local.set $total (f32x4.add (local.get $total) (f32x4.convert_i32x4_s (i32x4.dot_i16x8_s
          (local.tee $vector (i16x8.max_s (local.get $s7) (local.get $zero)))
          (i16x8.q15mulr_sat_s (local.get $vector) (v128.load offset=112 (local.get $new)))))))
        (local.set $total (f32x4.add (local.get $total)
          (i8x16.shuffle 8 9 10 11 12 13 14 15 0 1 2 3 4 5 6 7 (local.get $total) (local.get $total))))
        (local.set $z (f32.mul (f32.load offset=8 (local.get $net)) (f32.add
          (f32.convert_i32_s (i32.load16_s offset=128 (local.get $new)))
          (f32.mul (local.get $perSquare)
            (f32.add (f32x4.extract_lane 0 (local.get $total)) (f32x4.extract_lane 1 (local.get $total)))))))
        (f64.store (local.get $worths) (f64.promote_f32
          (f32.div (local.get $z) (f32.sqrt (f32.add (f32.const 1) (f32.mul (local.get $z) (local.get $z)))))))))
      (local.set $position (i32.add (local.get $position) (local.get $stride)))
      (local.set $worths (i32.add (local.get $worths) (i32.const 8)))
      (br_if $positions (local.tee $count (i32.sub (local.get $count) (i32.const 1)))))
    (v128.store offset=0 (global.get $sums) (local.get $s0))
    (v128.store offset=16 (global.get $sums) (local.get $s1))
    (v128.store offset=32 (global.get $sums) (local.get $s2))
    (v128.store offset=48 (global.get $sums) (local.get $s3))
    (v128.store offset=64 (global.get $sums) (local.get $s4))
    (v128.store offset=80 (global.get $sums) (local.get $s5))
    (v128.store offset=96 (global.get $sums) (local.get $s6))
    (v128.store offset=112 (global.get $sums) (local.get $s7)))

  (func $addRow (param $to i32) (param $from i32) (param $times v128) (local $end i32)
    (local.set $end (i32.add (local.get $to) (i32.const 256)))
    (loop $halves
      (v128.store offset=0 (local.get $to)
        (f32x4.add (v128.load offset=0 (local.get $to)) (f32x4.mul (local.get $times) (v128.load offset=0 (local.get $from)))))
      (v128.store offset=16 (local.get $to)
        (f32x4.add (v128.load offset=16 (local.get $to)) (f32x4.mul (local.get $times) (v128.load offset=16 (local.get $from)))))
      (v128.store offset=32 (local.get $to)
        (f32x4.add (v128.load offset=32 (local.get $to)) (f32x4.mul (local.get $times) (v128.load offset=32 (local.get $from)))))
      (v128.store offset=48 (local.get $to)
        (f32x4.add (v128.load offset=48 (local.get $to)) (f32x4.mul (local.get $times) (v128.load offset=48 (local.get $from)))))
      (v128.store offset=64 (local.get $to)
        (f32x4.add (v128.load offset=64 (local.get $to)) (f32x4.mul (local.get $times) (v128.load offset=64 (local.get $from)))))
      (v128.store offset=80 (local.get $to)
        (f32x4.add (v128.load offset=80 (local.get $to)) (f32x4.mul (local.get $times) (v128.load offset=80 (local.get $from)))))
      (v128.store offset=96 (local.get $to)
        (f32x4.add (v128.load offset=96 (local.get $to)) (f32x4.mul (local.get $times) (v128.load offset=96 (local.get $from)))))
      (v128.store offset=112 (local.get $to)
        (f32x4.add (v128.load offset=112 (local.get $to)) (f32x4.mul (local.get $times) (v128.load offset=112 (local.get $from)))))
      (local.set $from (i32.add (local.get $from) (i32.const 128)))
      (br_if $halves (i32.lt_u (local.tee $to (i32.add (local.get $to) (i32.const 128))) (local.get $end)))))

  ;; Adds the gradients of the errors of the positions at some addresses. Each is followed by its target.
  (func (export "correct") (param $net i32) (param $first i32) (param $end i32) (param $worths i32)
    (local $at i32) (local $position i32) (local $any i32)
    ;; They lie far apart. Reading them all first lets the waits for memory overlap.
    (local.set $at (local.get $first))
    (loop $fetch
      (local.set $any (i32.xor (local.get $any) (i32.xor (i32.load (local.tee $position (i32.load (local.get $at))))
        (i32.load (i32.add (local.get $position) (global.get $width))))))
      (br_if $fetch (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 4))) (local.get $end))))
    (i32.store (local.get $worths) (local.get $any))
    (loop $positions
      (call $correctOne (local.get $net) (i32.load (local.get $first)) (local.get $worths))
      (br_if $positions (i32.lt_u (local.tee $first (i32.add (local.get $first) (i32.const 4))) (local.get $end)))))

  (func $correctOne (param $net i32) (param $position i32) (param $worths i32)
    (local $worth f32) (local $error f32) (local $errors v128) (local $at i32) (local $output i32) (local $sum v128)
    (local $to i32) (local $row i32) (local $half i32)
    (local $g0 v128) (local $g1 v128) (local $g2 v128) (local $g3 v128) (local $g4 v128) (local $g5 v128) (local $g6 v128) (local $g7 v128)
    (call $weigh (local.get $net) (local.get $position) (i32.const 1) (i32.const 0) (local.get $worths))
    (local.set $worth (f32.demote_f64 (f64.load (local.get $worths))))
    ;; About the slope of the last step, but never 0, so that a sure win that was wrong can be unlearned.
    (local.set $error (f32.mul (f32.sub (local.get $worth) (f32.load (i32.add (local.get $position) (global.get $width))))
      (f32.sub (f32.const 1.02) (f32.mul (local.get $worth) (local.get $worth)))))
    (local.set $errors (f32x4.splat (local.get $error)))
    (local.set $output (i32.add (i32.load (local.get $net)) (i32.shl (i32.load (local.get $position)) (i32.const 8))))
    (local.set $to (i32.add (i32.shl (local.get $output) (i32.const 1)) (i32.load offset=12 (local.get $net))))
    (loop $units
      (local.set $sum (f32x4.mul (v128.load32_splat offset=4 (local.get $net)) (f32x4.convert_i32x4_s (i32x4.max_s
        (v128.load16x4_s (i32.add (global.get $sums) (local.get $at))) (v128.const i32x4 0 0 0 0)))))
      (v128.store (local.get $to)
        (f32x4.add (v128.load (local.get $to)) (f32x4.mul (local.get $errors) (f32x4.mul (local.get $sum) (local.get $sum)))))
      (v128.store (i32.add (global.get $spare) (i32.shl (local.get $at) (i32.const 1)))
        (f32x4.mul (local.get $sum) (f32x4.convert_i32x4_s (v128.load16x4_s (i32.add (local.get $output) (local.get $at))))))
      (local.set $to (i32.add (local.get $to) (i32.const 16)))
      (br_if $units (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 8))) (i32.const 128))))
    (f32.store (local.get $to) (f32.add (f32.load (local.get $to)) (local.get $error)))
    (local.set $errors (f32x4.splat (f32.mul (f32.add (local.get $error) (local.get $error)) (f32.load offset=8 (local.get $net)))))
    ;; Every row that the position picks gets the same, and half of that fits in registers.
    (loop $halves
      (local.set $at (i32.add (global.get $spare) (local.get $half)))
      (local.set $g0 (f32x4.mul (local.get $errors) (v128.load offset=0 (local.get $at))))
      (local.set $g1 (f32x4.mul (local.get $errors) (v128.load offset=16 (local.get $at))))
      (local.set $g2 (f32x4.mul (local.get $errors) (v128.load offset=32 (local.get $at))))
      (local.set $g3 (f32x4.mul (local.get $errors) (v128.load offset=48 (local.get $at))))
      (local.set $g4 (f32x4.mul (local.get $errors) (v128.load offset=64 (local.get $at))))
      (local.set $g5 (f32x4.mul (local.get $errors) (v128.load offset=80 (local.get $at))))
      (local.set $g6 (f32x4.mul (local.get $errors) (v128.load offset=96 (local.get $at))))
      (local.set $g7 (f32x4.mul (local.get $errors) (v128.load offset=112 (local.get $at))))
      (local.set $to (i32.add (local.get $half) (i32.load offset=12 (local.get $net))))
      (local.set $at (i32.const 0))
      (loop $variables
        (if (i32.ne (local.tee $row (i32.load (i32.add (global.get $picked) (local.get $at)))) (global.get $zeros)) (then
          (local.set $row (i32.add (i32.shl (local.get $row) (i32.const 1)) (local.get $to)))
          (v128.store offset=0 (local.get $row) (f32x4.add (v128.load offset=0 (local.get $row)) (local.get $g0)))
          (v128.store offset=16 (local.get $row) (f32x4.add (v128.load offset=16 (local.get $row)) (local.get $g1)))
          (v128.store offset=32 (local.get $row) (f32x4.add (v128.load offset=32 (local.get $row)) (local.get $g2)))
          (v128.store offset=48 (local.get $row) (f32x4.add (v128.load offset=48 (local.get $row)) (local.get $g3)))
          (v128.store offset=64 (local.get $row) (f32x4.add (v128.load offset=64 (local.get $row)) (local.get $g4)))
          (v128.store offset=80 (local.get $row) (f32x4.add (v128.load offset=80 (local.get $row)) (local.get $g5)))
          (v128.store offset=96 (local.get $row) (f32x4.add (v128.load offset=96 (local.get $row)) (local.get $g6)))
          (v128.store offset=112 (local.get $row) (f32x4.add (v128.load offset=112 (local.get $row)) (local.get $g7)))))
        (br_if $variables (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 4))) (global.get $width))))
      (br_if $halves (i32.lt_u (local.tee $half (i32.add (local.get $half) (i32.const 128))) (i32.const 256)))))

  ;; Each term is three words: two offsets, and what the row at the second is multiplied by as it is added to the first.
  (func (export "addRows") (param $term i32) (param $end i32) (param $to i32) (param $from i32)
    (loop $terms
      (call $addRow (i32.add (local.get $to) (i32.load (local.get $term)))
        (i32.add (local.get $from) (i32.load offset=4 (local.get $term))) (v128.load32_splat offset=8 (local.get $term)))
      (br_if $terms (i32.lt_u (local.tee $term (i32.add (local.get $term) (i32.const 12))) (local.get $end)))))

  ;; Adds to each unit of the spare row the greatest size that it has in some rows.
  (func (export "addLargest") (param $from i32) (param $end i32) (local $unit i32) (local $at i32) (local $most v128)
    (loop $units
      (local.set $most (v128.const i32x4 0 0 0 0))
      (local.set $at (i32.add (local.get $from) (local.get $unit)))
      ;; Floats from 0 up have the same order as integers, and that maximum is one instruction.
      (loop $rows
        (local.set $most (i32x4.max_s (local.get $most) (f32x4.abs (v128.load (local.get $at)))))
        (br_if $rows (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 256))) (local.get $end))))
      (local.set $at (i32.add (global.get $spare) (local.get $unit)))
      (v128.store (local.get $at) (f32x4.add (v128.load (local.get $at)) (local.get $most)))
      (br_if $units (i32.lt_u (local.tee $unit (i32.add (local.get $unit) (i32.const 16))) (i32.const 256)))))

  ;; Multiplies floats, and rounds them to 16 bits. Adding 1.5 × 2^23 leaves the whole number in a float's low bits.
  (func (export "round") (param $from i32) (param $end i32) (param $to i32) (param $scale f32)
    (local $times v128) (local $shift v128)
    (local.set $times (f32x4.splat (local.get $scale)))
    (local.set $shift (f32x4.splat (f32.const 12582912)))
    (loop $next
      (v128.store (local.get $to) (i16x8.narrow_i32x4_s
        (i32x4.sub (f32x4.add (f32x4.mul (v128.load (local.get $from)) (local.get $times)) (local.get $shift)) (local.get $shift))
        (i32x4.sub (f32x4.add (f32x4.mul (v128.load offset=16 (local.get $from)) (local.get $times)) (local.get $shift)) (local.get $shift))))
      (local.set $to (i32.add (local.get $to) (i32.const 16)))
      (br_if $next (i32.lt_u (local.tee $from (i32.add (local.get $from) (i32.const 32))) (local.get $end)))))

  ;; One step of Adam, which also clears the gradient. That and its two running means each lie `$length` further on.
  (func (export "step") (param $weight i32) (param $length i32) (param $rate f32) (param $scale f32)
    (local $end i32) (local $at i32) (local $gradient v128) (local $mean v128) (local $square v128)
    (local.set $end (i32.add (local.get $weight) (local.get $length)))
    (loop $next
      (local.set $at (i32.add (local.get $weight) (local.get $length)))
      ;; The trifle keeps the means of unused rows from sinking to subnormal floats, which are very slow.
      (local.set $gradient (f32x4.add (v128.load (local.get $at)) (v128.const f32x4 1e-12 1e-12 1e-12 1e-12)))
      (v128.store (local.get $at) (v128.const i32x4 0 0 0 0))
      (local.set $mean (v128.load (local.tee $at (i32.add (local.get $at) (local.get $length)))))
      (v128.store (local.get $at) (local.tee $mean (f32x4.add (local.get $mean)
        (f32x4.mul (v128.const f32x4 0.1 0.1 0.1 0.1) (f32x4.sub (local.get $gradient) (local.get $mean))))))
      (local.set $square (v128.load (local.tee $at (i32.add (local.get $at) (local.get $length)))))
      (v128.store (local.get $at) (local.tee $square (f32x4.add (local.get $square) (f32x4.mul
        (v128.const f32x4 0.01 0.01 0.01 0.01)
        (f32x4.sub (f32x4.mul (local.get $gradient) (local.get $gradient)) (local.get $square))))))
      (v128.store (local.get $weight) (f32x4.sub (v128.load (local.get $weight)) (f32x4.div
        (f32x4.mul (f32x4.splat (local.get $rate)) (local.get $mean))
        (f32x4.add (f32x4.sqrt (f32x4.mul (local.get $square) (f32x4.splat (local.get $scale))))
          (v128.const f32x4 0.001 0.001 0.001 0.001)))))
      (br_if $next (i32.lt_u (local.tee $weight (i32.add (local.get $weight) (i32.const 16))) (local.get $end))))))
