<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<!-- Four hosts on each side of one shared link. -->
<platform version="4.1">
  <zone id="site" routing="Full">
    <host id="left-0" speed="1Gf"/>
    <host id="left-1" speed="1Gf"/>
    <host id="left-2" speed="1Gf"/>
    <host id="left-3" speed="1Gf"/>
    <host id="right-0" speed="1Gf"/>
    <host id="right-1" speed="1Gf"/>
    <host id="right-2" speed="1Gf"/>
    <host id="right-3" speed="1Gf"/>
    <link id="uplink-0" bandwidth="125MBps" latency="10us"/>
    <link id="uplink-1" bandwidth="125MBps" latency="10us"/>
    <link id="uplink-2" bandwidth="125MBps" latency="10us"/>
    <link id="uplink-3" bandwidth="125MBps" latency="10us"/>
    <link id="bridge" bandwidth="125MBps" latency="10us"/>
    <route src="left-0" dst="right-0"><link_ctn id="uplink-0"/><link_ctn id="bridge"/></route>
    <route src="left-1" dst="right-1"><link_ctn id="uplink-1"/><link_ctn id="bridge"/></route>
    <route src="left-2" dst="right-2"><link_ctn id="uplink-2"/><link_ctn id="bridge"/></route>
    <route src="left-3" dst="right-3"><link_ctn id="uplink-3"/><link_ctn id="bridge"/></route>
  </zone>
</platform>
