ruleset: odnd
rules: { potential: 18-band-00.csv }
both: { class: magic-user, level: 3, attack: psionic-blast, defense: mind-blank }
a: { potential: 100 }
b: { potential: 60 }
