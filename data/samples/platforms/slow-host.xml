<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<!-- Six hosts of four cores on a switch; node-2 follows slow-host.speed. -->
<platform version="4.1">
  <zone id="cluster" routing="Cluster">
    <host id="node-0" speed="1Gf" core="4"/>
    <host id="node-1" speed="1Gf" core="4"/>
    <host id="node-2" speed="1Gf" core="4" speed_file="slow-host.speed"/>
    <host id="node-3" speed="1Gf" core="4"/>
    <host id="node-4" speed="1Gf" core="4"/>
    <host id="node-5" speed="1Gf" core="4"/>
    <link id="link-0" bandwidth="125MBps" latency="10us" sharing_policy="SPLITDUPLEX"/>
    <link id="link-1" bandwidth="125MBps" latency="10us" sharing_policy="SPLITDUPLEX"/>
    <link id="link-2" bandwidth="125MBps" latency="10us" sharing_policy="SPLITDUPLEX"/>
    <link id="link-3" bandwidth="125MBps" latency="10us" sharing_policy="SPLITDUPLEX"/>
    <link id="link-4" bandwidth="125MBps" latency="10us" sharing_policy="SPLITDUPLEX"/>
    <link id="link-5" bandwidth="125MBps" latency="10us" sharing_policy="SPLITDUPLEX"/>
    <host_link id="node-0" up="link-0_UP" down="link-0_DOWN"/>
    <host_link id="node-1" up="link-1_UP" down="link-1_DOWN"/>
    <host_link id="node-2" up="link-2_UP" down="link-2_DOWN"/>
    <host_link id="node-3" up="link-3_UP" down="link-3_DOWN"/>
    <host_link id="node-4" up="link-4_UP" down="link-4_DOWN"/>
    <host_link id="node-5" up="link-5_UP" down="link-5_DOWN"/>
  </zone>
</platform>
