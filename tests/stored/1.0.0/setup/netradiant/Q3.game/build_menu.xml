<?xml version="1.0"?>
<project version="2.0">
<build name="Mine"><command>bsp</command></build>
<build name="Navigation (brushnav)">
<command>{ IFS= read -r map &lt;&lt;&apos;END&apos;
[MapFile]
END
&apos;/tmp/mapper/bin/brushnav&apos; overlay --editor netradiant &quot;$map&quot; 2&gt;&amp;1; }</command>
</build>
</project>
