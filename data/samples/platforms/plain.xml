<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<!-- Sixteen hosts of one core on a switch. -->
<platform version="4.1">
  <cluster id="cluster" prefix="node-" suffix="" radical="0-15" speed="1Gf" bw="125MBps" lat="10us"/>
</platform>
