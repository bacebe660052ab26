<?xml version="1.0" encoding="UTF-8"?>
<!-- Only names the jars that Invoices.java runs against. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>ledgergym</groupId>
  <artifactId>killbill-check</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.kill-bill.billing</groupId>
      <artifactId>killbill-invoice</artifactId>
      <version>0.24.10</version>
    </dependency>
  </dependencies>
</project>
