{
  "ruleset": "dnd3",
  "duels": 1000,
  "both": { "points": 50, "attack": "ego-whip" },
  "rules":
    {
      "procedure": "f0 = round\nf1 = f0 + f0\nf2 = f1 + f1\nf3 = f2 + f2\nf4 = f3 + f3\nf5 = f4 + f4\nf6 = f5 + f5\nf7 = f6 + f6\nf8 = f7 + f7\nf9 = f8 + f8\nf10 = f9 + f9\nf11 = f10 + f10\nf12 = f11 + f11\nf13 = f12 + f12\nf14 = f13 + f13\nf15 = f14 + f14\nf16 = f15 + f15\nf17 = f16 + f16\nf18 = f17 + f17\nf19 = f18 + f18\nf20 = f19 + f19\nf21 = f20 + f20\nf22 = f21 + f21\nf23 = f22 + f22\nf24 = f23 + f23\nf25 = f24 + f24\nf26 = f25 + f25\nf27 = f26 + f26\nf28 = f27 + f27\nf29 = f28 + f28\nf30 = f29 + f29\nf31 = f30 + f30\nf32 = f31 + f31\nf33 = f32 + f32\nf34 = f33 + f33\nf35 = f34 + f34\nf36 = f35 + f35\nf37 = f36 + f36\nf38 = f37 + f37\nf39 = f38 + f38\nf40 = f39 + f39\ndc = f40",
    },
}
