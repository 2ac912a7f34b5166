<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="io.github.turkish_draughts.Dama" path="/io/github/turkish_draughts/Dama/">
    <key name="window-width" type="i">
      <default>1080</default>
      <summary>Width of the window</summary>
    </key>
    <key name="window-height" type="i">
      <default>760</default>
      <summary>Height of the window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="board-theme" type="s">
      <default>'chequered'</default>
      <summary>Look of the board</summary>
    </key>
    <key name="show-coordinates" type="b">
      <default>true</default>
      <summary>Show the names of ranks and files</summary>
    </key>
    <key name="sounds" type="b">
      <default>true</default>
      <summary>Play sounds</summary>
    </key>
    <key name="auto-capture" type="b">
      <default>false</default>
      <summary>Play a sole forced capture automatically</summary>
    </key>
    <key name="show-evaluation" type="b">
      <default>true</default>
      <summary>Show the evaluation panel and bar</summary>
    </key>
    <key name="analysis-lines" type="i">
      <range min="1" max="5"/>
      <default>3</default>
      <summary>Number of best lines in analysis</summary>
    </key>
    <key name="learn-pointer-seen" type="b">
      <default>false</default>
      <summary>Whether the pointer to the lessons was dismissed</summary>
    </key>
    <key name="game-mode" type="s">
      <choices>
        <choice value="computer"/>
        <choice value="two-players"/>
        <choice value="watch"/>
      </choices>
      <default>'computer'</default>
      <summary>Who plays a new game</summary>
    </key>
    <key name="game-side" type="s">
      <choices>
        <choice value="white"/>
        <choice value="black"/>
        <choice value="random"/>
      </choices>
      <default>'white'</default>
      <summary>Own side against the computer</summary>
    </key>
    <key name="game-level" type="i">
      <range min="1" max="8"/>
      <default>2</default>
      <summary>Level of the computer</summary>
    </key>
    <key name="game-second-level" type="i">
      <range min="1" max="8"/>
      <default>2</default>
      <summary>Level of Black when the computer plays itself</summary>
    </key>
    <key name="game-first-name" type="s">
      <default>''</default>
      <summary>Name of the first player</summary>
    </key>
    <key name="game-second-name" type="s">
      <default>''</default>
      <summary>Name of the second player</summary>
    </key>
    <key name="game-handicap" type="i">
      <range min="-8" max="8"/>
      <default>0</default>
      <summary>Handicap in men; the sign tells which side gives it</summary>
    </key>
    <key name="game-rules" type="s">
      <choices>
        <choice value="casual"/>
        <choice value="tournament"/>
      </choices>
      <default>'casual'</default>
      <summary>Rule set of a new game</summary>
    </key>
    <key name="game-touch-move" type="b">
      <default>false</default>
      <summary>A piece that was picked must be played</summary>
    </key>
    <key name="game-clock-seconds" type="i">
      <range min="0" max="86400"/>
      <default>0</default>
      <summary>Time for each side in seconds, or 0 for no clocks</summary>
    </key>
    <key name="game-increment-seconds" type="i">
      <range min="0" max="3600"/>
      <default>0</default>
      <summary>Seconds added for each move</summary>
    </key>
  </schema>
</schemalist>
