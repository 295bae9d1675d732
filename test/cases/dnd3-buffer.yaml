ruleset: dnd3
rules:
  rulings: { stunToWin: 8 }
a:
  abilities: { str: 10, dex: 14, con: 12, int: 16, wis: 14, cha: 12 }
  points: 20
  baseWill: 4
  attack: [mind-blast, mind-thrust]
b:
  psionic: false
  baseWill: 2
