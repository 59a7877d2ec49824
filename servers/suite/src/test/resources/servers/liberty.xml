<server>
  <featureManager>
    <feature>servlet-6.0</feature>
    <feature>restfulWS-3.1</feature>
    <feature>cdi-4.0</feature>
    <feature>concurrent-3.0</feature>
    <feature>enterpriseBeansLite-4.0</feature>
    <feature>jsonb-3.0</feature>
    <feature>xmlBinding-4.0</feature>
    <feature>mpConfig-3.1</feature>
    <feature>mpOpenAPI-3.1</feature>
  </featureManager>
  <httpEndpoint id="defaultHttpEndpoint" host="127.0.0.1" httpPort="${suite.port}" httpsPort="-1"/>
  <!-- Liberty would otherwise document whichever application came first. -->
  <mpOpenAPI><includeApplication>beans</includeApplication></mpOpenAPI>
  <applicationMonitor pollingRate="100ms"/>
  <!-- Liberty would otherwise start an application at its first request, and report no deployment as failed. -->
  <webContainer deferServletLoad="false"/>
</server>
