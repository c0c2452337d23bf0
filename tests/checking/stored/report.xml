<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="mathhammer" tests="1" failures="0" errors="1" time="0.000">
  <testsuite name="Lethal Hits" tests="1" failures="0" errors="1" skipped="0" time="0.000">
    <testcase classname="wh40k-10.Lethal Hits" name="Lethal Hits" time="0.000">
      <error message="no dice" type="crashed">format: 1
game: wh40k-10
attackers:
- weapons:
  - rules: [Lethal Hits]
    attacks: 1
    skill: 3+
    strength: 4
target:
  models:
  - {toughness: 4, save: 3+, wounds: 1}

no dice</error>
    </testcase>
  </testsuite>
</testsuites>
