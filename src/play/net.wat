;; The arithmetic of `net.ts`. A row is made of blocks of 32 floats, each of which is 128 bytes or eight vectors.
;; `$row` is its length in bytes.
(module
  (import "host" "memory" (memory 1))
  ;; Of a position.
  (import "host" "width" (global $width i32))
  ;; The address of a row of zeros, of the hidden sums, and of each variable's last value and row.
  (import "host" "zeros" (global $zeros i32))
  (import "host" "sums" (global $sums i32))
  (import "host" "values" (global $values i32))
  (import "host" "picked" (global $picked i32))

  (func $clear (local $at i32)
    (loop $next
      (i32.store (i32.add (global.get $values) (local.get $at)) (i32.const 0x80000000))
      (i32.store (i32.add (global.get $picked) (local.get $at)) (global.get $zeros))
      (br_if $next (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 4))) (global.get $width)))))

  ;; Adds what one block makes of each of some positions to its total. The last block turns that into a worth. Endings
  ;; are passed over. One position differs from the last in few variables, so only their rows are exchanged in the sums.
  ;; `$ranges` has four words for each variable: its least value, its steps less 1, a shift, and its first row's address.
  ;; `$outputs` has two rows for each cut: the weights, and the bias.
  (func $addBlock
    (param $ranges i32) (param $outputs i32) (param $position i32) (param $count i32) (param $stride i32) (param $worths i32)
    (param $row i32) (param $block i32)
    (local $at i32) (local $changed i32) (local $word i32) (local $range i32) (local $step i32) (local $most i32)
    (local $new i32) (local $old i32) (local $vector v128) (local $zero v128) (local $z f32)
    (local $s0 v128) (local $s1 v128) (local $s2 v128) (local $s3 v128) (local $s4 v128) (local $s5 v128) (local $s6 v128) (local $s7 v128)
    (local $values i32) (local $picked i32) (local $width i32)
    (call $clear)
    (local.set $values (global.get $values))
    (local.set $picked (global.get $picked))
    (local.set $width (global.get $width))
    (local.set $outputs (i32.add (local.get $outputs) (local.get $block)))
    (loop $positions
      (if (i32.ge_s (i32.load (local.get $position)) (i32.const 0)) (then
        (local.set $at (i32.const 0))
        (loop $vectors
          (local.set $vector (v128.load (i32.add (local.get $position) (local.get $at))))
          (local.set $changed (i32x4.bitmask
            (i32x4.ne (local.get $vector) (v128.load (i32.add (local.get $values) (local.get $at))))))
          (if (local.get $changed) (then
            (v128.store (i32.add (local.get $values) (local.get $at)) (local.get $vector))
            (loop $variables
              (local.set $word (i32.add (local.get $at) (i32.shl (i32.ctz (local.get $changed)) (i32.const 2))))
              (local.set $range (i32.add (local.get $ranges) (i32.shl (local.get $word) (i32.const 2))))
              (local.set $step (i32.shr_s
                (i32.sub (i32.load (i32.add (local.get $position) (local.get $word))) (i32.load (local.get $range)))
                (i32.load offset=8 (local.get $range))))
              (local.set $most (i32.load offset=4 (local.get $range)))
              (local.set $step (select (local.get $most) (local.get $step) (i32.gt_s (local.get $step) (local.get $most))))
              (local.set $step (select (i32.const 0) (local.get $step) (i32.lt_s (local.get $step) (i32.const 0))))
              (local.set $new (i32.add (i32.add (i32.load offset=12 (local.get $range)) (local.get $block))
                (i32.mul (local.get $step) (local.get $row))))
              (local.set $old (i32.load (local.tee $word (i32.add (local.get $picked) (local.get $word)))))
              (i32.store (local.get $word) (local.get $new))
              (local.set $s0 (f32x4.add (local.get $s0) (f32x4.sub (v128.load offset=0 (local.get $new)) (v128.load offset=0 (local.get $old)))))
              (local.set $s1 (f32x4.add (local.get $s1) (f32x4.sub (v128.load offset=16 (local.get $new)) (v128.load offset=16 (local.get $old)))))
              (local.set $s2 (f32x4.add (local.get $s2) (f32x4.sub (v128.load offset=32 (local.get $new)) (v128.load offset=32 (local.get $old)))))
              (local.set $s3 (f32x4.add (local.get $s3) (f32x4.sub (v128.load offset=48 (local.get $new)) (v128.load offset=48 (local.get $old)))))
              (local.set $s4 (f32x4.add (local.get $s4) (f32x4.sub (v128.load offset=64 (local.get $new)) (v128.load offset=64 (local.get $old)))))
              (local.set $s5 (f32x4.add (local.get $s5) (f32x4.sub (v128.load offset=80 (local.get $new)) (v128.load offset=80 (local.get $old)))))
              (local.set $s6 (f32x4.add (local.get $s6) (f32x4.sub (v128.load offset=96 (local.get $new)) (v128.load offset=96 (local.get $old)))))
              (local.set $s7 (f32x4.add (local.get $s7) (f32x4.sub (v128.load offset=112 (local.get $new)) (v128.load offset=112 (local.get $old)))))
              (br_if $variables
                (local.tee $changed (i32.and (local.get $changed) (i32.sub (local.get $changed) (i32.const 1))))))))
          (br_if $vectors (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 16))) (local.get $width))))

        (local.set $new (i32.add (local.get $outputs)
          (i32.mul (i32.load (local.get $position)) (i32.shl (local.get $row) (i32.const 1)))))
        ;; A float below 0 is also below 0 as an integer, and that maximum is one instruction.
        (local.set $vector (f32x4.add
          (f32x4.add
            (f32x4.add
              (f32x4.mul (v128.load offset=0 (local.get $new)) (i32x4.max_s (local.get $s0) (local.get $zero)))
              (f32x4.mul (v128.load offset=16 (local.get $new)) (i32x4.max_s (local.get $s1) (local.get $zero))))
            (f32x4.add
              (f32x4.mul (v128.load offset=32 (local.get $new)) (i32x4.max_s (local.get $s2) (local.get $zero)))
              (f32x4.mul (v128.load offset=48 (local.get $new)) (i32x4.max_s (local.get $s3) (local.get $zero)))))
          (f32x4.add
            (f32x4.add
              (f32x4.mul (v128.load offset=64 (local.get $new)) (i32x4.max_s (local.get $s4) (local.get $zero)))
              (f32x4.mul (v128.load offset=80 (local.get $new)) (i32x4.max_s (local.get $s5) (local.get $zero))))
            (f32x4.add
              (f32x4.mul (v128.load offset=96 (local.get $new)) (i32x4.max_s (local.get $s6) (local.get $zero)))
              (f32x4.mul (v128.load offset=112 (local.get $new)) (i32x4.max_s (local.get $s7) (local.get $zero)))))))
        (local.set $vector (f32x4.add (local.get $vector)
          (i8x16.shuffle 8 9 10 11 12 13 14 15 0 1 2 3 4 5 6 7 (local.get $vector) (local.get $vector))))
        (local.set $z (f32.add (f32.load (i32.add (local.get $new) (local.get $row)))
          (f32.add (f32x4.extract_lane 0 (local.get $vector)) (f32x4.extract_lane 1 (local.get $vector)))))
        (if (local.get $block) (then (local.set $z (f32.add (local.get $z) (f32.load (local.get $worths))))))
        (if (i32.lt_u (i32.add (local.get $block) (i32.const 128)) (local.get $row))
          (then (f32.store (local.get $worths) (local.get $z)))
          (else (f64.store (local.get $worths) (f64.promote_f32
            (f32.div (local.get $z) (f32.sqrt (f32.add (f32.const 1) (f32.mul (local.get $z) (local.get $z)))))))))))
      (local.set $position (i32.add (local.get $position) (local.get $stride)))
      (local.set $worths (i32.add (local.get $worths) (i32.const 8)))
      (br_if $positions (local.tee $count (i32.sub (local.get $count) (i32.const 1)))))
    (local.set $at (i32.add (global.get $sums) (local.get $block)))
    (v128.store offset=0 (local.get $at) (local.get $s0))
    (v128.store offset=16 (local.get $at) (local.get $s1))
    (v128.store offset=32 (local.get $at) (local.get $s2))
    (v128.store offset=48 (local.get $at) (local.get $s3))
    (v128.store offset=64 (local.get $at) (local.get $s4))
    (v128.store offset=80 (local.get $at) (local.get $s5))
    (v128.store offset=96 (local.get $at) (local.get $s6))
    (v128.store offset=112 (local.get $at) (local.get $s7)))

  ;; The worth of each of some positions, as a 64-bit float.
  (func $weigh (export "weigh")
    (param $ranges i32) (param $outputs i32) (param $position i32) (param $count i32) (param $stride i32) (param $worths i32)
    (param $row i32) (local $block i32)
    (loop $blocks
      (call $addBlock (local.get $ranges) (local.get $outputs) (local.get $position) (local.get $count) (local.get $stride)
        (local.get $worths) (local.get $row) (local.get $block))
      (br_if $blocks (i32.lt_u (local.tee $block (i32.add (local.get $block) (i32.const 128))) (local.get $row)))))

  (func $addRow (param $to i32) (param $from i32) (param $times v128) (param $row i32) (local $end i32)
    (local.set $end (i32.add (local.get $to) (local.get $row)))
    (loop $blocks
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
      (br_if $blocks (i32.lt_u (local.tee $to (i32.add (local.get $to) (i32.const 128))) (local.get $end)))))

  ;; Adds the gradient of one position's error. That of each row lies `$apart` bytes after it.
  (func (export "correct")
    (param $ranges i32) (param $outputs i32) (param $position i32) (param $target f32) (param $apart i32) (param $worth i32)
    (param $row i32)
    (local $error f32) (local $errors v128) (local $at i32) (local $output i32) (local $sum v128) (local $to i32)
    (call $weigh (local.get $ranges) (local.get $outputs) (local.get $position) (i32.const 1) (i32.const 0)
      (local.get $worth) (local.get $row))
    (local.set $error (f32.sub (f32.demote_f64 (f64.load (local.get $worth))) (local.get $target)))
    (local.set $errors (f32x4.splat (local.get $error)))
    (local.set $output (i32.add (local.get $outputs)
      (i32.mul (i32.load (local.get $position)) (i32.shl (local.get $row) (i32.const 1)))))
    (loop $units
      (local.set $sum (i32x4.max_s (v128.load (i32.add (global.get $sums) (local.get $at))) (v128.const i32x4 0 0 0 0)))
      (local.set $to (i32.add (local.get $output) (local.get $apart)))
      (v128.store (local.get $to) (f32x4.add (v128.load (local.get $to)) (f32x4.mul (local.get $errors) (local.get $sum))))
      (v128.store (i32.add (global.get $sums) (local.get $at))
        (v128.and (v128.load (local.get $output)) (i32x4.gt_s (local.get $sum) (v128.const i32x4 0 0 0 0))))
      (local.set $output (i32.add (local.get $output) (i32.const 16)))
      (br_if $units (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 16))) (local.get $row))))
    (local.set $to (i32.add (local.get $output) (local.get $apart)))
    (f32.store (local.get $to) (f32.add (f32.load (local.get $to)) (local.get $error)))
    ;; The rows were last picked at their last block.
    (local.set $apart (i32.sub (i32.add (local.get $apart) (i32.const 128)) (local.get $row)))
    (local.set $at (i32.const 0))
    (loop $variables
      (call $addRow (i32.add (i32.load (i32.add (global.get $picked) (local.get $at))) (local.get $apart))
        (global.get $sums) (local.get $errors) (local.get $row))
      (br_if $variables (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 4))) (global.get $width)))))

  ;; Each term is three words: two offsets, and what the row at the second is multiplied by as it is added to the first.
  (func (export "addRows") (param $term i32) (param $end i32) (param $to i32) (param $from i32) (param $row i32)
    (loop $terms
      (call $addRow (i32.add (local.get $to) (i32.load (local.get $term)))
        (i32.add (local.get $from) (i32.load offset=4 (local.get $term))) (v128.load32_splat offset=8 (local.get $term))
        (local.get $row))
      (br_if $terms (i32.lt_u (local.tee $term (i32.add (local.get $term) (i32.const 12))) (local.get $end)))))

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
