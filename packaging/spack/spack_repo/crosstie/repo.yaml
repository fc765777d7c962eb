repo:
  namespace: crosstie
  api: v2.2
