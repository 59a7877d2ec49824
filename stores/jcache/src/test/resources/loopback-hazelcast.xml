<hazelcast xmlns="http://www.hazelcast.com/schema/config">
  <cluster-name>cupo-alone</cluster-name>
  <properties>
    <property name="hazelcast.phone.home.enabled">false</property>
    <property name="hazelcast.socket.bind.any">false</property>
    <property name="hazelcast.local.localAddress">127.0.0.1</property>
    <property name="hazelcast.partition.count">7</property>
    <property name="hazelcast.wait.seconds.before.join">0</property>
  </properties>
  <network>
    <port auto-increment="false">0</port>
    <interfaces enabled="true">
      <interface>127.0.0.1</interface>
    </interfaces>
    <join>
      <auto-detection enabled="false"/>
      <multicast enabled="false"/>
    </join>
  </network>
</hazelcast>
